import { z } from 'zod';
import type { ProjectScope } from '../../../access/authorize.ts';
import type { Platform } from '../../../platform/platform.ts';
import type { TermFinder } from '../outside/service.ts';

export type Word = [text: string, left: number, top: number, right: number, bottom: number];

/** What was recognised in an image, in its pixels. */
export interface Reading {
  width: number;
  height: number;
  lines: Word[][];
}

export const areaShape = z.object({
  x: z.int().min(0),
  y: z.int().min(0),
  width: z.int().min(1),
  height: z.int().min(1),
});

export type Area = z.infer<typeof areaShape>;

/** Undefined for an image that waits to be read, and null for one that cannot be. */
export type ReadingOf = (blobId: string) => Reading | null | undefined;

export async function readingsIn(
  { db, cipher }: Platform,
  { projectId }: Pick<ProjectScope, 'projectId'>,
): Promise<ReadingOf> {
  const rows = await db.imageText.findMany({ where: { projectId } });
  const sealedOf = new Map(rows.map(({ blobId, sealedWords }) => [blobId, sealedWords]));
  return (blobId) => {
    const sealed = sealedOf.get(blobId);
    return typeof sealed === 'string' ? (JSON.parse(cipher.open(sealed)) as Reading) : sealed;
  };
}

/** With a margin, since a sign at the edge of a word may not have been recognised. It spares the underscores of the line above. */
function areaAround(words: Word[], line: number, { width, height, lines }: Reading): Area {
  const [, , , , bottomAbove = 0] = lines[line - 1]?.[0] ?? [];
  const [, left = 0, top = 0, , bottom = 0] = words[0] ?? [];
  const right = Math.max(...words.map((word) => word[3]));
  const [across, down] = [Math.ceil((bottom - top) / 2), Math.ceil((bottom - top) / 6)];
  const [x, y] = [Math.max(0, left - across), Math.max(0, top - down, Math.min(top, bottomAbove))];
  return {
    x,
    y,
    width: Math.max(1, Math.min(width, right + across) - x),
    height: Math.max(1, Math.min(height, bottom + down) - y),
  };
}

/** Where an image shows each term: the whole of every word that holds a part of it. */
export function areasShowing<Owner>(reading: Reading, find: TermFinder<Owner>): Map<Owner, Area[]> {
  let text = '';
  const placed = reading.lines.flatMap((words, line) =>
    words.map((word, index) => {
      const start = text.length;
      text += word[0] + (index === words.length - 1 ? '\n' : ' ');
      return { word, line, start, end: text.length - 1 };
    }),
  );
  const areas = new Map<Owner, Area[]>();
  for (const { owner, start, end } of find(text)) {
    const touched = placed.filter((word) => word.start < end && word.end > start);
    const known = areas.get(owner) ?? [];
    for (const [line, words] of Map.groupBy(touched, (word) => word.line))
      known.push(
        areaAround(
          words.map(({ word }) => word),
          line,
          reading,
        ),
      );
    areas.set(owner, [...new Map(known.map((area) => [JSON.stringify(area), area])).values()]);
  }
  return areas;
}
