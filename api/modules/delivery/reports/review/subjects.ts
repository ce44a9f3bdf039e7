import {
  fillPlaceholders,
  fillPlainPlaceholders,
  type PlaceholderValues,
} from '../../../../domain/placeholders.ts';
import type { Transaction } from '../../../../platform/database.ts';
import { placeholderValuesIn } from '../../../project/clients/service.ts';
import { textsIn } from '../../../project/texts/service.ts';
import type { IdHistory } from '../../project-files/service.ts';
import { fingerprintOf, type Part, writeUpOf } from '../release/parts.ts';
import { SECTION_TEXT_FIELD } from '../sections.ts';
import { loadIssues } from '../source-issues.ts';

/** An issue or a report section. Only an issue's row has its reviewer and its version. */
export interface Reviewed {
  id: bigint;
  projectId: string;
  reviewerId?: string | null;
  version?: number;
}

export function isIssue(subject: Reviewed): boolean {
  return subject.reviewerId !== undefined;
}

export function partsOfSection(title: string, text: string, values: PlaceholderValues): Part[] {
  return [
    { key: 'title', label: 'Title', text: fillPlainPlaceholders(title, values), form: 'plain' },
    {
      key: SECTION_TEXT_FIELD,
      label: 'Text',
      text: fillPlaceholders(text, values),
      form: 'markdown',
    },
  ];
}

/** What a reviewer judges of each of these, which are in one project. */
export async function partsIn(
  tx: Transaction,
  projectId: string,
  subjects: Reviewed[],
): Promise<Map<bigint, Part[]>> {
  const idsOf = (some: Reviewed[]): bigint[] => some.map(({ id }) => id);
  const issueIds = idsOf(subjects.filter(isIssue));
  const sectionIds = idsOf(subjects.filter((subject) => !isIssue(subject)));
  const parts = new Map<bigint, Part[]>();
  if (issueIds.length > 0) {
    const nodes = await tx.node.findMany({ where: { id: { in: issueIds } } });
    const idOf = new Map(nodes.map(({ uuid, id }) => [uuid, id]));
    for (const issue of await loadIssues(tx, projectId, issueIds))
      parts.set(idOf.get(issue.uuid) ?? 0n, writeUpOf(issue));
  }
  if (sectionIds.length > 0) {
    const texts = await textsIn(tx, sectionIds);
    const values = await placeholderValuesIn(tx, projectId);
    for (const { id, title } of await tx.reportSection.findMany({
      where: { id: { in: sectionIds } },
    }))
      parts.set(
        id,
        partsOfSection(title, texts.find(({ nodeId }) => nodeId === id)?.markdown ?? '', values),
      );
  }
  return parts;
}

/** Empty parts are left out, so that a new field in the schema takes no approval away. */
export function fingerprintsOf(parts: Part[], ids: IdHistory): Record<string, string> {
  const filled = parts.filter(({ text }) => text);
  return Object.fromEntries(filled.map(({ key, text }) => [key, fingerprintOf(ids, text)]));
}
