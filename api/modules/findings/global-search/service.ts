export { MAX_HITS_PER_KIND, search, type SearchHit } from './palette.ts';
export { TEXT_KINDS, type TextKind } from './text-sources.ts';
export { pathOf, searchTexts, type TextHit, textSearchShape } from './texts.ts';
