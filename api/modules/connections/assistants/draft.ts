import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import { identityOf } from '../../../access/identity.ts';
import { LIVE_ISSUE } from '../../../access/live.ts';
import { type FieldDefinition, valueOf } from '../../../domain/fields/definition.ts';
import { isSameValue } from '../../../domain/fields/values.ts';
import { isCustomValueField, isTextField } from '../../../domain/issue-fields.ts';
import { DRAFT } from '../../../domain/issue-statuses.ts';
import { ISSUE_TEXT_FIELDS } from '../../../domain/issue-texts.ts';
import { type Change, changeProject } from '../../../events/record.ts';
import { invalid } from '../../../platform/errors.ts';
import { REQUIRED } from '../../../platform/validation.ts';
import { maskAll, MASKED } from '../../delivery/outside/service.ts';
import { issueRulesOf } from '../../findings/issue-schemas/service.ts';
import { insertIssue, lockIssue, patchIssue, withPaths } from '../../findings/issues/service.ts';
import { suggestChanges } from '../../project/comments/service.ts';
import { markdownInput } from './comments.ts';
import { storedView } from './finding.ts';
import { isMask, piecesOf, textOfPieces, withStoredValues } from './masked-text.ts';
import { findingKey, projectKey, type Visit, visitProject } from './visit.ts';
import { textsWithin } from './words.ts';

const simpleScore = z.int().min(1).max(3).optional().describe('1 low, 2 medium or 3 high');

const asset = z
  .strictObject({
    address: z.string().describe('An IP address'),
    site: z.string(),
    hostname: z.string(),
    port: z.int(),
    protocol: z.string().describe('Such as tcp'),
    path: z.string(),
    resource: z.string().describe('The name of an asset that is no host'),
    remark: z.string(),
  })
  .partial();

/** It has no status, assignee or dismissal, since those send an issue on its way. */
export const findingDraft = z.strictObject({
  project: projectKey,
  finding: findingKey
    .optional()
    .describe('The uuid of the finding to write up. Without it, a new draft is made'),
  name: z.string().optional().describe('The title. A new draft needs one'),
  texts: z
    .record(z.string(), markdownInput)
    .default({})
    .describe(
      `Whole Markdown texts by the name of their field: ${ISSUE_TEXT_FIELDS.join(', ')}, or one of the project's own`,
    ),
  values: z
    .record(z.string(), z.unknown())
    .default({})
    .describe("The project's other own fields, by name"),
  cvssVector: z.string().optional(),
  probability: simpleScore,
  criticality: simpleScore,
  weaknessType: z.string().optional().describe('Such as CWE-79'),
  cves: z.array(z.string()).optional(),
  references: z.array(z.string()).optional(),
  assets: z.array(asset).max(1000).optional().describe('What a new draft affects'),
});

type Draft = Omit<z.output<typeof findingDraft>, 'project' | 'finding'>;

interface Outcome {
  uuid: string;
  written: string[];
  suggested: string[];
}

function refuseUnknown(path: string, given: object, fields: FieldDefinition[]): void {
  const names = fields.map(({ name }) => name);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw invalid(
    `${path}.${unknown}`,
    `There is no such field. There are: ${names.join(', ') || 'none'}`,
  );
}

/** An assistant that missed the reply asks again, and has no idempotency key to send. */
async function refuseRepeat({ tx, scope }: Change, name: string): Promise<void> {
  const { projectId, userId: creatorId } = scope;
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`draft ${projectId} ${creatorId}`}))`;
  const where = { projectId, name, statusName: DRAFT, source: 'Manual', node: { creatorId } };
  const earlier = await tx.issue.findFirst({
    where: { ...where, ...LIVE_ISSUE },
    select: { node: { select: { uuid: true } } },
  });
  if (earlier)
    throw invalid(
      'name',
      `Your draft ${earlier.node.uuid} has this name. Pass it as finding, or choose another name.`,
    );
}

async function createDraft(
  ctx: Context,
  { scope }: Visit,
  { texts, values, ...own }: Draft,
): Promise<Outcome> {
  const name = own.name?.trim();
  if (!name) throw invalid('name', REQUIRED);
  const customFields = { ...values, ...texts };
  const issue = await changeProject(ctx, scope, async (change) => {
    await refuseRepeat(change, name);
    return insertIssue(change, { ...own, customFields, status: DRAFT });
  });
  const { uuid } = await identityOf(ctx, issue);
  return { uuid, written: Object.keys({ ...own, ...customFields }), suggested: [] };
}

/** Those that differ from what the assistant was shown, so that it may send the rest back as it is. */
function changedValues(
  given: object,
  shown: object,
  isOpen: boolean,
  prefix: string = '',
): Record<string, unknown> {
  const changed = Object.entries(given).filter(
    ([name, value]) => !isSameValue(value, valueOf({ ...shown }, name)),
  );
  for (const [name, value] of changed) {
    if (!isOpen)
      throw invalid(
        prefix + name,
        'This finding has been worked on. Propose the change in a comment.',
      );
    if (textsWithin(value).some((text) => text.includes(MASKED)))
      throw invalid(
        prefix + name,
        `${MASKED} stands for a stored value, and cannot be written here`,
      );
  }
  return Object.fromEntries(changed);
}

async function writeUp(change: Change, visit: Visit, uuid: string, draft: Draft): Promise<Outcome> {
  const { texts, values, assets, ...own } = draft;
  if (assets) throw invalid('assets', 'Only a new draft takes assets');
  const { node, issue } = await lockIssue(change, uuid);
  const { content } = await storedView(change.tx, visit, uuid);
  const isDraft = issue.statusName === DRAFT;
  const isUntouched = isDraft && issue.touchedAt === null;
  const shown = maskAll(visit.findSecrets, { summary: content.summary, values: content.values });
  const patch = changedValues(own, shown.summary, isUntouched);
  const customFields = changedValues(values, shown.values, isUntouched, 'values.');

  const suggested: string[] = [];
  for (const [field, wanted] of Object.entries(texts)) {
    const pieces = piecesOf(visit.findSecrets, field, content.texts[field]);
    if (wanted === textOfPieces(pieces, 'shown')) continue;
    // An edit beside a secret could hide it from the matcher, so a person has to accept that too.
    if (isDraft && (pieces.length === 0 || (isUntouched && !pieces.some(isMask)))) {
      customFields[field] = wanted;
      continue;
    }
    await suggestChanges(change, node, field, withStoredValues(pieces, wanted, `texts.${field}`));
    suggested.push(field);
  }
  const written = Object.keys({ ...patch, ...customFields });
  if (written.length > 0) await patchIssue(change, node.id, { ...patch, customFields });
  return { uuid: node.uuid, written, suggested };
}

/** Only a scanner's words and empty fields of a draft are written. Any other text gets suggestions. */
export function draftFinding(
  ctx: Context,
  { project, finding, ...draft }: z.output<typeof findingDraft>,
): Promise<Outcome> {
  return visitProject(ctx, project, { action: 'edit' }, async (visit) => {
    const { fields } = await issueRulesOf(ctx, visit.scope.projectId);
    const shown = fields.filter(({ hidden }) => !hidden);
    const textFields = shown.filter(isTextField);
    refuseUnknown('texts', draft.texts, textFields);
    refuseUnknown('values', draft.values, shown.filter(isCustomValueField));
    const asArgument = (path: string): string =>
      path.replace(/^customFields(?=\.([^.]+))/, (_, field: string) =>
        textFields.some(({ name }) => name === field) ? 'texts' : 'values',
      );
    return withPaths(asArgument, () =>
      finding
        ? changeProject(ctx, visit.scope, (change) => writeUp(change, visit, finding, draft))
        : createDraft(ctx, visit, draft),
    );
  });
}
