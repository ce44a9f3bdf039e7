// How comments stay with their words when those go to another node or another instance.
import { locate, pinIn } from '../../../domain/pins.ts';
import { stillApplies } from '../../../domain/text-changes.ts';
import type { Change } from '../../../events/record.ts';
import { transactInTurn } from '../../../events/turns.ts';
import type { Platform } from '../../../platform/platform.ts';
import { lockDocument } from '../texts/service.ts';
import { pinOf } from './read.ts';

/** They were accepted into the text of the merged node, which this one does not get. */
async function reopenUnapplied({ tx, scope }: Change, nodeId: bigint): Promise<void> {
  const accepted = await tx.comment.findMany({ where: { nodeId, state: 'ACCEPTED' } });
  if (accepted.length === 0) return;
  const doc = await lockDocument(tx, { id: nodeId, projectId: scope.projectId });
  const unapplied = accepted.filter((suggestion) => {
    const [text, pin] = [doc.getText(suggestion.field), pinOf(suggestion)];
    const range = pin && locate(text, text.toJSON(), pin);
    return (
      range &&
      stillApplies(text.toJSON(), range, suggestion.quote ?? '', suggestion.replacement ?? '')
    );
  });
  await tx.comment.updateMany({
    where: { id: { in: unapplied.map(({ id }) => id) } },
    data: { state: 'OPEN', closerId: null },
  });
}

/** All comments of these nodes, or else the listed ones with their replies. Gives their ids. */
export async function moveComments(
  change: Change,
  from: bigint[],
  to: bigint,
  only: bigint[] | null,
): Promise<bigint[]> {
  const moved = await change.tx.$queryRaw<{ id: bigint }[]>`
    UPDATE comment SET node_id = ${to}
    WHERE node_id = ANY(${from}::bigint[])
      AND (${only}::bigint[] IS NULL OR coalesce(parent_id, id) = ANY(${only}::bigint[]))
    RETURNING id`;
  if (only && moved.length > 0) await reopenUnapplied(change, to);
  return moved.map(({ id }) => id);
}

/**
 * Shared documents stay behind when a project is exported. So each pin takes down its words as they
 * are now, and after the import it finds them by that and holds on to their new characters.
 */
export async function pinCommentsAnew({ db }: Platform, projectId: string): Promise<void> {
  const pinned = { projectId, pin: { not: null }, state: { not: 'ACCEPTED' } } as const;
  for (const { nodeId } of await db.comment.groupBy({ by: 'nodeId', where: pinned })) {
    await transactInTurn(db, projectId, async (tx) => {
      const doc = await lockDocument(tx, { id: nodeId, projectId });
      for (const comment of await tx.comment.findMany({ where: { ...pinned, nodeId } })) {
        const [text, earlier] = [doc.getText(comment.field), pinOf(comment)];
        const range = earlier && locate(text, text.toJSON(), earlier);
        const pin = range && JSON.stringify(pinIn(text, range));
        if (pin && pin !== comment.pin)
          await tx.comment.updateMany({ where: { id: comment.id }, data: { pin } });
      }
    });
  }
}
