import { RISK_LEVELS, riskLabel } from '../../../ui/RiskBadge.tsx';
import type { TextHitFilter } from './__generated__/SearchPageQuery.graphql.ts';
import { t } from './messages.ts';

const KINDS = [
  'ISSUE',
  'REPORT_SECTION',
  'WIKI_PAGE',
  'NOTE',
  'MESSAGE',
  'COMMENT',
  'CHECKMARK',
  'LOG_ENTRY',
  'CLEAN_UP_ITEM',
  'EARLIER_FINDING',
  'PROJECT',
] as const;

const DAY_MS = 86_400_000;
const AGES = new Map([
  ['month', 30],
  ['year', 365],
]);

/** By their parameter in the address. */
export const MENUS = {
  kind: {
    label: t('kind'),
    options: [
      { value: '', label: t('everything') },
      ...KINDS.map((value) => ({ value, label: t(value) })),
    ],
  },
  risk: {
    label: t('risk'),
    options: [
      { value: '', label: t('anyRisk') },
      ...RISK_LEVELS.map((value) => ({ value, label: riskLabel(value) })),
    ],
  },
  state: {
    label: t('projects'),
    options: [
      { value: '', label: t('allProjects') },
      { value: 'active', label: t('active') },
      { value: 'archived', label: t('archived') },
    ],
  },
  age: {
    label: t('age'),
    options: [
      { value: '', label: t('anyTime') },
      { value: 'month', label: t('lastMonth') },
      { value: 'year', label: t('lastYear') },
    ],
  },
};

export function filterOf(search: URLSearchParams): TextHitFilter {
  const days = AGES.get(search.get('age') ?? '');
  // From the start of a day, so that the same address gives the same variables.
  const today = new Date().setHours(0, 0, 0, 0);
  return {
    kinds: KINDS.filter((kind) => kind === search.get('kind')),
    risks: RISK_LEVELS.filter((risk) => risk === search.get('risk')),
    projectUuid: search.get('project') || null,
    clientUuid: search.get('client') || null,
    isArchived: search.get('state') ? search.get('state') === 'archived' : null,
    since: days ? new Date(today - days * DAY_MS).toISOString() : null,
  };
}
