import { findNodeIn } from '../../../access/nodes.ts';
import { scoreCvss } from '../../../domain/cvss.ts';
import { checkFieldValue, FORBIDDEN, isSameValue } from '../../../domain/fields/values.ts';
import { riskOfScores, simpleRiskOf } from '../../../domain/issue-scoring.ts';
import { DISMISSAL_NAMES } from '../../../domain/issue-statuses.ts';
import {
  ISSUE_VALUES,
  pickPlain,
  VALUE_KEYS,
  type ValueKey,
} from '../../../domain/issue-values.ts';
import { isSeverity, RISK_NAMES, riskOfSeverity } from '../../../domain/risk.ts';
import type { Change } from '../../../events/record.ts';
import type { Issue } from '../../../generated/prisma/client.ts';
import { type FieldProblem, invalid } from '../../../platform/errors.ts';
import type { IssueRules } from '../issue-schemas/service.ts';
import { issueFollowers } from './followers.ts';
import type { OwnValues } from './fields.ts';
import { canBeAssigned } from './people.ts';
import { ISSUE, riskOf, UNSCORED } from './read.ts';

/** An issue's values in the form that writes take. */
export function ownValuesOf(issue: Issue): Required<OwnValues> {
  const { name, probability, criticality, cvssVector, cvssScore } = issue;
  const { assigneeId, reviewerId, slaDays, dismissal, riskOverrideReason } = issue;
  const risk = riskOf(issue);
  return {
    ...{ name, probability, criticality, cvssVector, cvssScore, assigneeId, reviewerId, slaDays },
    ...pickPlain(issue),
    status: issue.statusName,
    riskOverride: riskOverrideReason && risk !== null ? { risk, reason: riskOverrideReason } : null,
    dismissal: dismissal && { reason: dismissal, note: issue.dismissalNote },
    parent: issue.parentIssueId?.toString() ?? null,
  };
}

export function changesOf(issue: Issue, written: OwnValues): OwnValues {
  const before = ownValuesOf(issue);
  const hasVector = written.cvssVector === undefined ? issue.cvssVector : written.cvssVector;
  const keys = VALUE_KEYS.filter(
    (key) => written[key] !== undefined && !isSameValue(written[key], before[key]),
  ).filter((key) => key !== 'cvssScore' || !hasVector);
  return Object.fromEntries(keys.map((key) => [key, written[key]]));
}

/** These follow from other values, or are checked against the project rather than the schema. */
const UNRULED: ValueKey[] = ['status', 'riskOverride', 'cvssScore'];

/** What the schema's `required` and `allowedValues` say of the given keys. */
export function problemsOf(
  { fields }: IssueRules,
  values: OwnValues,
  keys: ValueKey[],
): FieldProblem[] {
  return keys.flatMap((key) => {
    const field = fields.find(({ name }) => name === ISSUE_VALUES[key].field);
    const message = field && !UNRULED.includes(key) && checkFieldValue(field, values[key]).problem;
    return message ? { path: key, message } : [];
  });
}

async function parentIdOf({ tx, scope }: Change, child: Issue, key: string): Promise<bigint> {
  const { id } = await findNodeIn(tx, scope, key, ISSUE);
  // Two moves at once could each pass the check below and together close a loop.
  const lockName = `issue-tree:${scope.projectId}`;
  await tx.$executeRaw`SELECT FROM pg_advisory_xact_lock(hashtextextended(${lockName}, 0))`;
  const line = await tx.$queryRaw<{ id: bigint }[]>`
    WITH RECURSIVE line AS (
      SELECT id, parent_issue_id FROM issue WHERE id = ${id} AND deleted_at IS NULL
      UNION
      SELECT issue.id, issue.parent_issue_id FROM issue JOIN line ON issue.id = line.parent_issue_id
    )
    SELECT id FROM line`;
  if (line.length === 0) throw invalid('parent', 'That issue has been deleted');
  if (line.some((ancestor) => ancestor.id === child.id))
    throw invalid('parent', 'An issue cannot be placed under itself or one of its children');
  return id;
}

type Columns = Partial<Omit<Issue, 'customFields' | 'fieldVersions' | 'mergedParts'>>;

function scoreColumns({ schema }: IssueRules, issue: Issue, changes: OwnValues): Columns {
  const after = { ...ownValuesOf(issue), ...changes } as Required<OwnValues>;
  const { probability = null, criticality = null, cvssVector = null, riskOverride } = after;
  let cvssScore = after.cvssScore ?? null;
  if (changes.cvssVector) cvssScore = scoreCvss(changes.cvssVector)?.score ?? null;
  else if (changes.cvssVector === null) cvssScore = changes.cvssScore ?? null;
  const scores = { probability, criticality, cvssVector, cvssScore };
  if (riskOverride)
    return { ...scores, risk: riskOverride.risk, riskOverrideReason: riskOverride.reason };

  // A scanner's rating stands until a person gives a whole score, not half of one.
  const isRescored =
    simpleRiskOf(scores) !== simpleRiskOf(issue) ||
    [changes.cvssVector, changes.cvssScore, changes.riskOverride].some((set) => set !== undefined);
  if (!isRescored) return scores;
  const word = issue.severityWord?.toLowerCase();
  const scanners = isSeverity(word) ? riskOfSeverity(word) : UNSCORED;
  const risk = riskOfScores(scores, schema.scoreMethod) ?? scanners;
  return { ...scores, risk, riskOverrideReason: null };
}

/** Checks what the changes refer to, and gives the columns to write. */
export async function columnsOf(
  change: Change,
  rules: IssueRules,
  issue: Issue,
  changes: OwnValues,
): Promise<Columns> {
  const { tx, scope } = change;
  const { name, assigneeId, reviewerId, slaDays } = changes;
  const columns: Columns = {
    ...{ name, assigneeId, reviewerId, slaDays },
    ...pickPlain(changes),
    ...scoreColumns(rules, issue, changes),
  };
  for (const [path, userId] of Object.entries({ assigneeId, reviewerId })) {
    if (userId && !(await canBeAssigned(tx, scope, userId)))
      throw invalid(path, 'This person has no access to the project');
  }
  if (reviewerId && reviewerId !== issue.reviewerId)
    for (const follower of await issueFollowers())
      await follower.checkReviewer?.(change, issue.id, reviewerId);
  if (changes.status !== undefined) {
    const where = { projectId: scope.projectId, name: changes.status };
    const status = await tx.issueStatus.findFirst({ where });
    if (!status) throw invalid('status', FORBIDDEN);
    columns.statusName = status.name;
    columns.completedAt = status.isClosed ? (issue.completedAt ?? new Date()) : null;
  }
  if (changes.dismissal !== undefined) {
    columns.dismissal = changes.dismissal?.reason ?? null;
    columns.dismissalNote = changes.dismissal?.note ?? null;
  }
  if (changes.parent !== undefined) {
    columns.parentIssueId =
      changes.parent === null ? null : await parentIdOf(change, issue, changes.parent);
  }
  return columns;
}

/** One value as people read it, for the history and the feed. */
export async function describe({ tx }: Change, issue: Issue, key: ValueKey): Promise<string> {
  const values = ownValuesOf(issue);
  const value = values[key];
  if (value == null) return '';
  const joined = (...parts: (string | null | undefined)[]): string =>
    parts.filter(Boolean).join(': ');
  switch (key) {
    case 'status': {
      const where = { projectId: issue.projectId, name: issue.statusName };
      return (await tx.issueStatus.findFirstOrThrow({ where })).displayName;
    }
    case 'assigneeId':
    case 'reviewerId':
      return (await tx.user.findUniqueOrThrow({ where: { id: value as string } })).name;
    case 'parent':
      return (await tx.issue.findUniqueOrThrow({ where: { id: BigInt(value as string) } })).name;
    case 'probability':
    case 'criticality':
      return RISK_NAMES[value as number] ?? '';
    case 'riskOverride':
      return joined(RISK_NAMES[issue.risk], issue.riskOverrideReason);
    case 'dismissal':
      return joined(issue.dismissal && DISMISSAL_NAMES[issue.dismissal], issue.dismissalNote);
    case 'cvssVector':
      return `${issue.cvssVector} (${issue.cvssScore?.toFixed(1)})`;
    default:
      return [values[key]].flat().join('\n');
  }
}
