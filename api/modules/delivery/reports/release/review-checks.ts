import type { ReportSource } from '../../../../../engines/office/data/source.ts';
import type { ProjectScope } from '../../../../access/authorize.ts';
import type { Context } from '../../../../access/context.ts';
import { LIVE_ISSUE } from '../../../../access/live.ts';
import { placeholderValuesIn } from '../../../project/clients/service.ts';
import { openThreadsIn } from '../../../project/comments/service.ts';
import { textOf } from '../../../project/texts/service.ts';
import type { IdHistory } from '../../project-files/service.ts';
import { reviewRulesOf } from '../review/rules.ts';
import { type Content, reviewOf } from '../review/state.ts';
import { fingerprintsOf, partsOfSection, type Reviewed } from '../review/subjects.ts';
import { SECTION_TEXT_FIELD, sectionsOf } from '../sections.ts';
import { type Part, type Place, writeUpOf } from './parts.ts';
import { type Flaw, listed } from './problem.ts';

type OpenThreads = Awaited<ReturnType<typeof openThreadsIn>>;

async function verdictFlaws(
  ctx: Context,
  subject: Reviewed,
  content: Content,
  isRequired: boolean,
): Promise<Flaw[]> {
  const { state, reviewerId, changedParts } = await reviewOf(ctx, subject, content);
  switch (state) {
    case 'APPROVED':
      return [];
    case 'CHANGED': {
      const identity = [fingerprintsOf(content.parts, content.ids)];
      return [{ kind: 'CHANGED_SINCE_APPROVAL', detail: listed(changedParts), identity }];
    }
    case 'CHANGES_REQUESTED':
      return [{ kind: state, identity: [reviewerId] }];
    case 'PENDING':
      return [{ kind: 'NOT_APPROVED', identity: [reviewerId] }];
    case 'NO_REVIEWER':
      return isRequired
        ? [{ kind: 'NOT_APPROVED', detail: 'No review was requested', identity: [] }]
        : [];
  }
}

/** Nothing of a comment is quoted, since a final report keeps its waivers. */
function threadFlaws(threads: OpenThreads, parts: Part[]): Flaw[] {
  const groups = Map.groupBy(threads, ({ field, isSuggestion }) => `${isSuggestion} ${field}`);
  return [...groups.values()].flatMap(([first, ...rest]): Flaw[] => {
    if (!first) return [];
    return [
      {
        kind: first.isSuggestion ? 'OPEN_SUGGESTION' : 'OPEN_COMMENT',
        field: parts.find(({ key }) => key === first.field)?.label,
        detail: `${rest.length + 1} open`,
        // Their ids change when the project is imported elsewhere.
        identity: [first.field, ...[first, ...rest].map(({ createdAt }) => createdAt)],
      },
    ];
  });
}

/** What the review of each section and finding of the report has left open. */
export async function flawsOfReviews(
  ctx: Context,
  scope: ProjectScope,
  source: ReportSource,
  ids: IdHistory,
): Promise<[Place, Flaw[]][]> {
  const { projectId } = scope;
  const { isRequired } = await reviewRulesOf(ctx, projectId);
  const threadsOf = Map.groupBy(await openThreadsIn(ctx, scope), ({ nodeId }) => nodeId);

  async function flawsAt(place: Place, subject: Reviewed): Promise<[Place, Flaw[]]> {
    const { parts } = place;
    const isPrinted = place.kind === 'ISSUE' || parts.every(({ text }) => text.trim());
    const verdicts = isPrinted ? await verdictFlaws(ctx, subject, { parts, ids }, isRequired) : [];
    return [place, [...verdicts, ...threadFlaws(threadsOf.get(subject.id) ?? [], parts)]];
  }

  const sections = await sectionsOf(ctx, projectId);
  const values = await placeholderValuesIn(ctx.db, projectId);
  const ofSections = await Promise.all(
    sections.map(async (section) => {
      const { markdown } = await textOf(ctx, section.id, SECTION_TEXT_FIELD);
      const parts = partsOfSection(section.title, markdown, values);
      return flawsAt({ kind: 'SECTION', uuid: null, name: section.title, parts }, section);
    }),
  );

  const rows = await ctx.db.issue.findMany({
    where: { projectId, ...LIVE_ISSUE },
    select: { id: true, projectId: true, reviewerId: true, node: { select: { uuid: true } } },
  });
  const rowOf = new Map(rows.map((row) => [row.node.uuid, row]));
  const ofIssues = source.issues.flatMap((issue) => {
    const row = rowOf.get(issue.uuid);
    const isConcerned = row && (isRequired || row.reviewerId || threadsOf.has(row.id));
    if (!isConcerned) return [];
    return flawsAt(
      { kind: 'ISSUE', uuid: issue.uuid, name: issue.name, parts: writeUpOf(issue) },
      row,
    );
  });
  return [...ofSections, ...(await Promise.all(ofIssues))];
}
