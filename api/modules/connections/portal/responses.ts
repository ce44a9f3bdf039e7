// What a contact does about a finding.
import { z } from 'zod';
import { type ProjectScope, scopeOfGrant } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { isPublished } from '../../../access/live.ts';
import { MAX_MESSAGE_LENGTH } from '../../../domain/chat.ts';
import { withPlainMentions } from '../../../domain/mentions.ts';
import { type Change, changeProject } from '../../../events/record.ts';
import {
  type ClientResponse,
  type Issue,
  type Node,
  ResponseKind,
} from '../../../generated/prisma/client.ts';
import type { Bytes } from '../../../platform/blobs/store.ts';
import {
  ConflictError,
  ForbiddenError,
  found,
  invalid,
  NotFoundError,
} from '../../../platform/errors.ts';
import { loadMany } from '../../../platform/loaders.ts';
import {
  isRowId,
  optionalText,
  REQUIRED,
  requiredText,
  validate,
} from '../../../platform/validation.ts';
import { receiveMessage } from '../../findings/chat/service.ts';
import { lockIssue } from '../../findings/issues/service.ts';
import { markLoose, storeFile } from '../../project/files/service.ts';
import { findingIn, limitOf, type PortalFinding } from './findings.ts';
import { beginVisit } from './visit.ts';

const MAX_UPLOAD_BYTES = 20 * 2 ** 20;
const MAX_UPLOADS = 50;
const MAX_RESPONSES = 200;
const DAY_MS = 86_400_000;

export const RESPONSE_NAMES = {
  PLAN: 'A fix is planned',
  RETEST: 'Fixed, please retest',
  ACCEPTANCE: 'The risk is accepted',
};

async function authorizeFinding(
  ctx: Context,
  uuid: string,
): Promise<{ scope: ProjectScope; finding: PortalFinding }> {
  const finding = await findingIn(ctx, await beginVisit(ctx), uuid);
  const grant = found(
    finding.visit.grants.find(({ projectId }) => projectId === finding.projectId),
    'Finding',
  );
  if (grant.isArchived) throw new ForbiddenError('This project has ended, and can only be read');
  return { scope: scopeOfGrant(grant), finding };
}

async function changeFinding<Result>(
  ctx: Context,
  { scope, finding }: { scope: ProjectScope; finding: PortalFinding },
  work: (change: Change, locked: { node: Node; issue: Issue }) => Promise<Result>,
): Promise<Result> {
  return changeProject(ctx, scope, async (change) => {
    const locked = await lockIssue(change, finding.issueId);
    if (!(await isPublished(change.tx, finding.issueId))) throw new NotFoundError('Finding');
    return work(change, locked);
  });
}

const places = z.array(z.string(), 'Expected a list of assets').max(1000).nullish();

async function knownPlaces(
  { tx }: Change,
  issueId: bigint,
  given: string[] | null | undefined,
): Promise<string[]> {
  const known = new Set((await tx.publication.findUniqueOrThrow({ where: { issueId } })).places);
  const unknown = given?.find((place) => !known.has(place));
  if (unknown !== undefined)
    throw invalid('assets', `This finding has no asset “${unknown.slice(0, 200)}”`);
  return [...new Set(given)].sort();
}

const question = z.object({ text: requiredText(MAX_MESSAGE_LENGTH), assets: places });

export async function askAboutFinding(
  ctx: Context,
  uuid: string,
  input: unknown,
): Promise<PortalFinding> {
  const access = await authorizeFinding(ctx, uuid);
  const { text, assets } = validate(question, input);
  const { issueId } = access.finding;
  await changeFinding(ctx, access, async (change, locked) => {
    const about = (await knownPlaces(change, issueId, assets)).map(
      (place) => `\`${place.replaceAll('`', "'")}\``,
    );
    // A mention would tell them who is in the team, and would call people who are not on this project.
    let plain = text;
    while (withPlainMentions(plain) !== plain && plain.includes('(mention:'))
      plain = withPlainMentions(plain);
    await receiveMessage(
      change,
      { ...locked, publishedId: issueId },
      { text: about.length > 0 ? `${about.join(', ')}\n\n${plain}` : plain },
    );
  });
  return access.finding;
}

/** The team finds it among the issue's files. It goes into no report, and to no other system. */
export async function attachToFinding(
  ctx: Context,
  uuid: string,
  name: unknown,
  bytes: Bytes,
): Promise<{ uuid: string; filename: string }> {
  const access = await authorizeFinding(ctx, uuid);
  const { filename } = validate(z.object({ filename: requiredText(255) }), { filename: name });
  const { issueId, projectId } = access.finding;
  async function requireRoom(): Promise<void> {
    if ((await ctx.db.portalUpload.count({ where: { publishedId: issueId } })) >= MAX_UPLOADS)
      throw new ConflictError(`A finding takes at most ${MAX_UPLOADS} attachments`);
  }
  await requireRoom();
  const blob = await ctx.blobs.put(
    projectId,
    bytes,
    Math.min(MAX_UPLOAD_BYTES, ctx.config.maxUploadBytes),
  );
  await markLoose(ctx.db, blob.id);
  return changeFinding(ctx, access, async (change, { node: parent, issue }) => {
    const node = await storeFile(change, issueId, {
      blobId: blob.id,
      filename,
      caption: 'From the client',
      isAttached: false,
    });
    await change.tx.portalUpload.create({
      data: { fileId: node.id, projectId, publishedId: issueId },
    });
    const about = { entity: node, parentUuid: parent.uuid, details: { parentLabel: issue.name } };
    change.record({ entityType: 'FILE', action: 'CREATED', label: filename, ...about });
    return { uuid: node.uuid, filename };
  });
}

const response = z.object({
  kind: z.enum(ResponseKind, 'Expected PLAN, RETEST or ACCEPTANCE'),
  assets: places,
  owner: optionalText(200),
  date: z.date('Expected a date').nullish(),
  text: optionalText(4000),
});

function requireDetails({ kind, owner, date, text }: z.output<typeof response>): void {
  if (kind === 'PLAN' && !owner && !date) throw invalid('owner', 'Give an owner, a date or both');
  if (date && date.getTime() + DAY_MS < Date.now()) throw invalid('date', 'This day has passed');
  if (kind !== 'ACCEPTANCE') return;
  if (!text) throw invalid('text', REQUIRED);
  if (!date) throw invalid('date', REQUIRED);
}

function announce(
  { record }: Change,
  { node, issue }: { node: Node; issue: Issue },
  action: 'CREATED' | 'WITHDRAWN',
  kind: ResponseKind,
): void {
  record({
    entityType: 'CLIENT_RESPONSE',
    action,
    label: RESPONSE_NAMES[kind],
    parentUuid: node.uuid,
    details: { parentLabel: issue.name },
  });
}

/**
 * It replaces the standing one of its kind for the same assets. A retest that is asked for twice is
 * asked for once, but each remark on it stays, since the team may not have read the first.
 */
export async function respondToFinding(
  ctx: Context,
  uuid: string,
  input: unknown,
): Promise<PortalFinding> {
  const access = await authorizeFinding(ctx, uuid);
  const given = validate(response, input);
  requireDetails(given);
  const { kind, assets, owner, date, text } = given;
  const { issueId, projectId, visit } = access.finding;

  await changeFinding(ctx, access, async (change, locked) => {
    const { tx, scope } = change;
    const chosen = await knownPlaces(change, issueId, assets);
    const standing = { publishedId: issueId, endedAt: null };
    const alike = { ...standing, kind, places: { equals: chosen } };
    if (
      kind === 'RETEST' &&
      (await tx.clientResponse.count({ where: { ...alike, text: text ?? undefined } })) > 0
    )
      return;
    await tx.clientResponse.updateMany({
      where: {
        ...alike,
        roundId: null,
        text: kind === 'RETEST' ? null : undefined,
        authorId: limitOf(access.finding) ? scope.userId : undefined,
      },
      data: { endedAt: new Date() },
    });
    if ((await tx.clientResponse.count({ where: standing })) >= MAX_RESPONSES)
      throw new ConflictError(`A finding takes at most ${MAX_RESPONSES} responses`);
    const details =
      kind === 'RETEST' ? { text } : { text, date, owner: kind === 'PLAN' ? owner : null };
    await tx.clientResponse.create({
      data: {
        projectId,
        issueId,
        publishedId: issueId,
        authorId: scope.userId,
        kind,
        places: chosen,
        ...details,
      },
    });
    announce(change, locked, 'CREATED', kind);
  });
  return findingIn(ctx, visit, uuid);
}

/** Any contact who sees the finding may take one back, but one who is limited to some findings only their own. */
export async function withdrawResponse(
  ctx: Context,
  uuid: string,
  id: string,
): Promise<PortalFinding> {
  const access = await authorizeFinding(ctx, uuid);
  await changeFinding(ctx, access, async (change, locked) => {
    const where = { id: BigInt(isRowId(id) ? id : 0), publishedId: access.finding.issueId };
    const { kind, roundId, endedAt, authorId } = found(
      await change.tx.clientResponse.findFirst({ where }),
      'Response',
    );
    if (endedAt) return;
    if (limitOf(access.finding) && authorId !== access.scope.userId)
      throw new ForbiddenError('You can take back only what you entered yourself');
    if (roundId) throw new ConflictError('This retest has begun');
    await change.tx.clientResponse.updateMany({ where, data: { endedAt: new Date() } });
    announce(change, locked, 'WITHDRAWN', kind);
  });
  return findingIn(ctx, access.finding.visit, uuid);
}

/** Those that stand, oldest first, by the issue that they were given on. */
export const responsesGivenOn = loadMany(
  (ctx: Context, ids: bigint[]): Promise<ClientResponse[]> =>
    ctx.db.clientResponse.findMany({
      where: { publishedId: { in: ids }, endedAt: null },
      orderBy: { id: 'asc' },
    }),
  (given) => given.publishedId,
);
