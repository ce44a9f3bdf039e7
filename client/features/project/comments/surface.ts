import type { SystemStyleObject } from '@chakra-ui/react';
import type { TextRange } from '../../../../api/domain/pins.ts';
import { PagePlaces } from '../../../ui/markdown/sourcePlaces.ts';
import type { Marks } from './placing.ts';

/** What shows a text: its page or its editor. */
export interface Surface {
  /** Returns the function that removes the marks. */
  mark(marks: Marks): () => void;
  /** How far down in the window each of these starts. */
  topsOf(ranges: TextRange[]): (number | undefined)[];
  selection(): TextRange | undefined;
}

const color = (token: string): string => `var(--chakra-colors-${token})`;

export const markStyles: SystemStyleObject = {
  '& ::highlight(comment), & [data-mark=comment]': { backgroundColor: color('syntax-highlight') },
  '& ::highlight(deletion), & [data-mark=deletion], & del[data-mark]': {
    color: color('fg-error'),
    textDecoration: 'line-through',
  },
  '& ::highlight(active), & [data-mark=active]': { backgroundColor: color('accent-muted') },
  '& ins': { color: 'fg.success', textDecoration: 'underline', whiteSpace: 'pre-wrap' },
};

function highlightAll(places: PagePlaces, ranges: Marks['ranges']): () => void {
  const removals = ranges.flatMap(({ kind, ...part }) => {
    const range = places.rangeOf(part);
    if (!range) return [];
    const highlight = CSS.highlights.get(kind) ?? new Highlight();
    highlight.priority = kind === 'active' ? 1 : 0;
    CSS.highlights.set(kind, highlight.add(range));
    return () => highlight.delete(range);
  });
  return () => removals.forEach((remove) => remove());
}

/** Highlights change no element, so any number of comments leaves the page as it was rendered. */
export function pageSurface(page: HTMLElement, markdown: string): Surface {
  return {
    mark({ ranges }) {
      if (ranges.length === 0) return () => undefined;
      let remove = highlightAll(new PagePlaces(page, markdown), ranges);
      // A range collapses when its words are rendered again, as when a placeholder gets its value.
      const observer = new MutationObserver(() => {
        remove();
        remove = highlightAll(new PagePlaces(page, markdown), ranges);
      });
      observer.observe(page, { subtree: true, childList: true, characterData: true });
      return () => {
        observer.disconnect();
        remove();
      };
    },
    topsOf(ranges) {
      const places = new PagePlaces(page, markdown);
      return ranges.map((range) => places.rangeOf(range)?.getClientRects()[0]?.top);
    },
    selection: () =>
      page.contains(getSelection()?.anchorNode ?? null)
        ? new PagePlaces(page, markdown).selection()
        : undefined,
  };
}
