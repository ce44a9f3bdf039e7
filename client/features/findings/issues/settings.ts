import { createContext, use } from 'react';
import type { FieldDefinition } from '../../../../api/domain/fields/definition.ts';
import type { Option } from '../../../ui/menus.tsx';

/** How the open project writes its issues. */
export interface IssueSettings {
  /** The whole schema in its order, with the statuses and the people as allowed values. */
  fields: FieldDefinition[];
  statuses: Option[];
  /** Whether assets are entered as rows, or as a list of addresses and a list of names. */
  hasAssetRows: boolean;
}

export const IssueSettingsContext = createContext<IssueSettings | null>(null);

export function useIssueSettings(): IssueSettings {
  const settings = use(IssueSettingsContext);
  if (!settings) throw new Error('useIssueSettings works only inside the issue pages.');
  return settings;
}

/** While any of these is shown, so are an issue's affected assets. */
export const ASSET_FIELDS = ['assets', 'ips', 'hostnames'];

/** The first of the named fields that the schema does not hide. */
export function shownOf<Field extends { name: string; hidden?: boolean }>(
  fields: readonly Field[],
  ...names: string[]
): Field | undefined {
  return names.flatMap((name) => fields.filter((field) => field.name === name && !field.hidden))[0];
}
