import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import type { NodeRef } from '../../../access/nodes.ts';
import { mentionedUserIds } from '../../../domain/mentions.ts';
import {
  findWords,
  pinIn,
  pinInMarkdown,
  placesOfWords,
  type TextRange,
} from '../../../domain/pins.ts';
import { MAX_COMMENT_LENGTH } from '../../../domain/review.ts';
import { suggestionsBetween } from '../../../domain/text-changes.ts';
import { type Change, changeProject } from '../../../events/record.ts';
import type { Comment, Node } from '../../../generated/prisma/client.ts';
import { ConflictError, ForbiddenError, found, invalid } from '../../../platform/errors.ts';
import { optionalText, REQUIRED, requiredText, validate } from '../../../platform/validation.ts';
import { lockDocument, MAX_TEXT_LENGTH, withPlainLineBreaks } from '../texts/service.ts';
import { announce, writersOf } from './announce.ts';
import { authorizeComments, authorizeSubject, type Subject } from './read.ts';

const MAX_THREADS = 1000;
const MAX_REPLIES = 200;

const markdown = z
  .string('Expected a string')
  .max(MAX_TEXT_LENGTH, `Use at most ${MAX_TEXT_LENGTH} characters`)
  .transform((text) => withPlainLineBreaks(text).toWellFormed());

const newComment = z.object({
  field: requiredText(200),
  text: optionalText(MAX_COMMENT_LENGTH),
  quote: markdown.nullish(),
  occurrence: z.int('Expected a whole number').min(1, 'They are counted from 1').nullish(),
  replacement: markdown.nullish(),
});

function requireField({ labels, textFields }: Subject, field: string, isText: boolean): void {
  const label = labels.get(field);
  if (!label)
    throw invalid(
      'field',
      `There is no field “${field}”. Use one of: ${[...labels.keys()].join(', ')}`,
    );
  if (isText && !textFields.includes(field))
    throw invalid('quote', `${label} is no long text, so it takes comments only as a whole`);
}

export function rangeOfQuote(text: string, quote: string, occurrence?: number | null): TextRange {
  if (!quote.trim() && text.trim()) throw invalid('quote', 'Quote at least one word');
  const starts = placesOfWords(text, quote);
  if (starts.length === 0) throw invalid('quote', 'These words are absent from the text');
  if (starts.length > 1 && !occurrence)
    throw invalid(
      'quote',
      `These words are ambiguous: the text has them ${starts.length} times. Quote more, or give “occurrence”.`,
    );
  const start = starts[(occurrence ?? 1) - 1];
  if (start === undefined)
    throw invalid(
      'occurrence',
      `The text has these words only ${starts.length === 1 ? 'once' : `${starts.length} times`}`,
    );
  return { start, end: start + quote.length };
}

type Thread = Pick<Comment, 'text' | 'quote' | 'pin' | 'replacement'>;

async function startThreads(
  change: Change,
  node: Node,
  field: string,
  threads: Thread[],
): Promise<Comment[]> {
  const { tx, scope } = change;
  const count = await tx.comment.count({ where: { nodeId: node.id, parentId: null } });
  if (count + threads.length > MAX_THREADS)
    throw invalid('', `An issue, section or page takes at most ${MAX_THREADS} threads`);
  const about = { projectId: scope.projectId, nodeId: node.id, authorId: scope.userId, field };
  const comments = await tx.comment.createManyAndReturn({
    data: threads.map((thread) => ({ ...about, ...thread })),
  });
  await announce(change, node, 'CREATED', comments, {
    mentionedIds: threads.flatMap(({ text }) => mentionedUserIds(text)),
    recipientIds: await writersOf(change, node, field),
  });
  return comments;
}

/** Starts a thread: on some words or a whole field, and with `replacement` as a suggestion. */
export async function addComment(ctx: Context, ref: NodeRef, input: unknown): Promise<Comment> {
  const subject = await authorizeSubject(ctx, 'chat', ref);
  const { field, text, occurrence, replacement = null, ...given } = validate(newComment, input);
  const quote = given.quote || (replacement === null ? null : '');
  requireField(subject, field, quote !== null);
  if (!text && replacement === null) throw invalid('text', REQUIRED);
  if (replacement !== null && replacement === quote)
    throw invalid('replacement', 'This is the same as the quote');

  return changeProject(ctx, subject.scope, async (change) => {
    const shared = (await lockDocument(change.tx, subject.node)).getText(field);
    const pin =
      quote === null ? null : pinIn(shared, rangeOfQuote(shared.toJSON(), quote, occurrence));
    const thread = { text: text ?? '', quote, replacement, pin: pin && JSON.stringify(pin) };
    // A program or an assistant that lost the reply asks again.
    const { userId: authorId } = subject.scope;
    const where = {
      ...thread,
      nodeId: subject.node.id,
      field,
      authorId,
      parentId: null,
      state: 'OPEN',
    } as const;
    const same = await change.tx.comment.findFirst({ where });
    return same ?? found((await startThreads(change, subject.node, field, [thread]))[0], 'Comment');
  });
}

const rewriting = z.object({ field: requiredText(200), base: markdown.nullish(), markdown });

/**
 * Makes a suggestion of each difference between `base` and `markdown`. One whose words have
 * changed since `base` is kept too, as outdated.
 */
export async function suggestText(ctx: Context, ref: NodeRef, input: unknown): Promise<Comment[]> {
  const subject = await authorizeSubject(ctx, 'chat', ref);
  const { field, base: givenBase, markdown: wanted } = validate(rewriting, input);
  requireField(subject, field, true);

  return changeProject(ctx, subject.scope, (change) =>
    suggestChanges(change, subject.node, field, wanted, givenBase),
  );
}

/** For a use case that suggests a text as one part of its change. It has checked the field. */
export async function suggestChanges(
  change: Change,
  node: Node,
  field: string,
  wanted: string,
  givenBase?: string | null,
): Promise<Comment[]> {
  const shared = (await lockDocument(change.tx, node)).getText(field);
  const current = shared.toJSON();
  const base = givenBase ?? current;
  const threads = suggestionsBetween(base, wanted).map(({ replacement, ...range }) => {
    const loose = pinInMarkdown(base, range);
    const now = base === current ? range : findWords(current, loose);
    const pin = JSON.stringify(now ? pinIn(shared, now) : loose);
    return { text: '', quote: loose.words, replacement, pin };
  });
  return startThreads(change, node, field, threads);
}

const remark = z.object({ text: requiredText(MAX_COMMENT_LENGTH) });

/** Threads are one level deep, so a reply to a reply joins the same thread. */
export async function replyToComment(ctx: Context, id: bigint, input: unknown): Promise<Comment> {
  const { scope, node, comments } = await authorizeComments(ctx, 'chat', [id]);
  const { text } = validate(remark, input);
  const parentId = comments[0]?.parentId ?? id;

  return changeProject(ctx, scope, async (change) => {
    const { tx } = change;
    await tx.$executeRaw`SELECT FROM comment WHERE id = ${parentId} FOR UPDATE`;
    const thread = await tx.comment.findMany({ where: { OR: [{ id: parentId }, { parentId }] } });
    const { nodeId, field } = found(thread[0], 'Comment');
    if (thread.length > MAX_REPLIES)
      throw invalid('', `A thread takes at most ${MAX_REPLIES} replies`);
    const reply = await tx.comment.create({
      data: { projectId: scope.projectId, authorId: scope.userId, nodeId, field, parentId, text },
    });
    await announce(change, node, 'CREATED', [reply], {
      mentionedIds: mentionedUserIds(text),
      recipientIds: [...new Set(thread.flatMap(({ authorId }) => authorId ?? []))],
    });
    return reply;
  });
}

async function authorizeOwn(ctx: Context, id: bigint): Promise<Subject & { comment: Comment }> {
  const { comments, ...subject } = await authorizeComments(ctx, 'chat', [id]);
  const comment = found(comments[0], 'Comment');
  if (comment.authorId !== subject.scope.userId)
    throw new ForbiddenError('Only its author may change a comment');
  return { ...subject, comment };
}

export async function updateComment(ctx: Context, id: bigint, input: unknown): Promise<Comment> {
  const { scope, node, comment } = await authorizeOwn(ctx, id);
  const { text } = validate(remark, input);
  return changeProject(ctx, scope, async (change) => {
    const data = { text, editedAt: new Date() };
    const edited = await change.tx.comment.updateManyAndReturn({ where: { id }, data });
    const known = mentionedUserIds(comment.text);
    const mentionedIds = mentionedUserIds(text).filter((userId) => !known.includes(userId));
    await announce(change, node, 'UPDATED', edited, { mentionedIds });
    return found(edited[0], 'Comment');
  });
}

export async function deleteComment(ctx: Context, id: bigint): Promise<Comment> {
  const { scope, node, comment } = await authorizeOwn(ctx, id);
  return changeProject(ctx, scope, async (change) => {
    const { tx } = change;
    await tx.$executeRaw`SELECT FROM comment WHERE id = ${id} FOR UPDATE`;
    if (await tx.comment.count({ where: { parentId: id } }))
      throw new ConflictError('This thread has replies, which would be lost. Resolve it instead.');
    const { count } = await tx.comment.deleteMany({ where: { id } });
    if (count > 0) await announce(change, node, 'DELETED', [comment]);
    return comment;
  });
}
