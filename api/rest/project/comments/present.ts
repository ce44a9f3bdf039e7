import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import { type Comment, CommentState } from '../../../generated/prisma/client.ts';
import { isOutdated, passageOf, repliesTo } from '../../../modules/project/comments/service.ts';
import { timestamp, timestampShape } from '../../shapes.ts';

export const replyShape = z.object({
  id: z.int(),
  text: z.string(),
  creatorUuid: z.uuid().nullable(),
  createTime: timestampShape,
});

export const threadShape = replyShape
  .extend({
    field: z.string(),
    quote: z.string().nullable(),
    replacement: z.string().nullable(),
    state: z.enum(CommentState),
    outdated: z.boolean().describe('Its words are gone or, for a suggestion, have changed'),
    passage: z.object({ start: z.int(), words: z.string() }).nullable().describe('Its words now'),
    replies: z.array(replyShape),
  })
  .meta({ id: 'Comment' });

export function presentReply({
  id,
  text,
  authorId,
  createdAt,
}: Comment): z.infer<typeof replyShape> {
  return { id: Number(id), text, creatorUuid: authorId, createTime: timestamp(createdAt) };
}

export async function presentThread(
  ctx: Context,
  comment: Comment,
): Promise<z.infer<typeof threadShape>> {
  const { id, field, quote, replacement, state } = comment;
  const [outdated, passage, replies] = await Promise.all([
    isOutdated(ctx, comment),
    passageOf(ctx, comment),
    repliesTo(ctx, id),
  ]);
  return {
    ...presentReply(comment),
    field,
    quote,
    replacement,
    state,
    outdated,
    passage: passage && { start: passage.start, words: passage.words },
    replies: replies.map(presentReply),
  };
}
