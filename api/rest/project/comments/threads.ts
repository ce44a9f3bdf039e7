import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import type { Comment } from '../../../generated/prisma/client.ts';
import {
  acceptSuggestions,
  addComment,
  findComment,
  replyToComment,
  setThreadStates,
  threadsOf,
} from '../../../modules/project/comments/service.ts';
import { found } from '../../../platform/errors.ts';
import { isRowId } from '../../../platform/validation.ts';
import { defineRoute, type Route } from '../../route.ts';
import type { Subject } from '../../subject.ts';
import { presentReply, presentThread, replyShape, threadShape } from './present.ts';

async function commentIdIn(
  ctx: Context,
  subject: Subject,
  params: { commentId: string },
): Promise<bigint> {
  const { key } = await subject.find(ctx, params);
  const { commentId } = params;
  const comment = isRowId(commentId) ? await findComment(ctx, BigInt(commentId)) : null;
  return found(comment?.nodeId === key ? comment.id : null, 'Comment');
}

const DECISIONS: [
  verb: string,
  summary: string,
  (ctx: Context, ids: bigint[]) => Promise<Comment[]>,
][] = [
  ['accept', 'Put a suggestion into its text. 409 if its words have changed.', acceptSuggestions],
  ['reject', 'Turn a suggestion down', (ctx, ids) => setThreadStates(ctx, ids, 'REJECTED')],
  ['resolve', 'Mark a thread as settled', (ctx, ids) => setThreadStates(ctx, ids, 'RESOLVED')],
  ['reopen', 'Open a thread again', (ctx, ids) => setThreadStates(ctx, ids, 'OPEN')],
];

export function threadRoutesOf(subject: Subject): Route[] {
  const comments = `${subject.path}/comments` as const;
  return [
    defineRoute({
      method: 'GET',
      path: comments,
      summary: `The comments and suggestions on ${subject.noun}, oldest first, with replies nested`,
      response: z.array(threadShape),
      async handle(ctx, { params }) {
        const threads = await threadsOf(ctx, (await subject.find(ctx, params)).key);
        return Promise.all(threads.map((thread) => presentThread(ctx, thread)));
      },
    }),
    defineRoute({
      method: 'POST',
      path: comments,
      summary: 'Comment on some words or a field, or suggest a change',
      body: z.object({
        field: z
          .string('Field is required')
          .describe('Its name in the schema, such as generalDescription. A section has text.'),
        quote: z
          .string()
          .nullish()
          .describe('Words of its Markdown. Without them, the whole field.'),
        occurrence: z
          .int()
          .nullish()
          .describe('Which one, from 1, if the text has them several times'),
        text: z.string().nullish(),
        replacement: z.string().nullish().describe('Makes it a suggestion'),
      }),
      response: threadShape,
      handle: async (ctx, { params, body }) =>
        presentThread(ctx, await addComment(ctx, await subject.find(ctx, params), body)),
    }),
    defineRoute({
      method: 'POST',
      path: `${comments}/{commentId}/replies`,
      summary: 'Reply in a thread',
      body: z.object({ text: z.string('Field is required') }),
      response: replyShape,
      handle: async (ctx, { params, body }) =>
        presentReply(await replyToComment(ctx, await commentIdIn(ctx, subject, params), body)),
    }),
    ...DECISIONS.map(([verb, summary, decide]) =>
      defineRoute({
        method: 'POST',
        path: `${comments}/{commentId}/${verb}`,
        summary,
        response: threadShape,
        async handle(ctx, { params }) {
          const [thread] = await decide(ctx, [await commentIdIn(ctx, subject, params)]);
          return presentThread(ctx, found(thread, 'Comment'));
        },
      }),
    ),
  ];
}
