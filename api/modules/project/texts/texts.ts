import type { Change } from '../../../events/record.ts';
import { ConflictError } from '../../../platform/errors.ts';
import { mergeWrite } from './merge-write.ts';
import { lockTexts, saveMarkdown } from './storage.ts';

export const MAX_TEXT_LENGTH = 2_000_000;

export interface TextWrite {
  field: string;
  markdown: string;
  /** The version that the writer started from. Without it, there is never a conflict. */
  baseVersion?: number | null;
  /** For words that come from another node: those of their writers whom this one has to remember. */
  moved?: { writerIds: string[] };
}

/**
 * The one way that a person's long text is written. It also keeps the text's history.
 * Returns whether anything changed.
 */
export async function writeText(
  { tx, scope, overridesTyping = false }: Change,
  nodeId: bigint,
  { field, markdown, baseVersion, moved }: TextWrite,
): Promise<boolean> {
  await lockTexts(tx, nodeId);
  const current = await tx.text.findUnique({ where: { nodeId_field: { nodeId, field } } });
  if ((current?.markdown ?? '') === markdown) return false;
  if (baseVersion != null && baseVersion !== (current?.version ?? 0)) {
    throw new ConflictError('Someone else changed this text while you were writing', [field]);
  }
  const node = { id: nodeId, projectId: scope.projectId };
  const isShared = (await tx.textUpdate.count({ where: { nodeId }, take: 1 })) > 0;
  const hasSeenLatest = baseVersion != null || overridesTyping;
  const { before, after } = isShared
    ? await mergeWrite(tx, node, { field, markdown, hasSeenLatest })
    : { before: current?.markdown ?? '', after: markdown };
  if (before === after) return false;

  await saveMarkdown(tx, node, field, after);
  const about = { projectId: scope.projectId, nodeId, field, authorId: scope.userId };
  await tx.revision.createMany({
    data: {
      ...about,
      isText: true,
      before,
      after,
      isMoved: Boolean(moved),
      coAuthorIds: moved?.writerIds,
    },
  });
  return true;
}
