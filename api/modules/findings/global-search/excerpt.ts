import { plainTextOf } from '../../../domain/plain-text.ts';

/** This much Markdown on each side of a hit is read, so that the marks in the excerpt are whole. */
export const SURROUNDINGS = 600;

/** At most `length` characters of plain text, which start a little before the wanted words. */
export function plainExcerptOf(plain: string, wanted: string, length: number): string {
  const lead = length / 4;
  const place = plain.toLowerCase().indexOf(wanted.toLowerCase());
  const wordStart = plain.indexOf(' ', place - lead - 1) + 1;
  const start = place <= lead ? 0 : Math.min(wordStart || place, place);
  return plain.slice(start, start + length).toWellFormed();
}

export function excerptOf(markdown: string, wanted: string, length: number): string {
  return plainExcerptOf(plainTextOf(markdown), wanted, length);
}
