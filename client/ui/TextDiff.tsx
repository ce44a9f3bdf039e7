import { Box, type SystemStyleObject } from '@chakra-ui/react';
import { diffArrays, type ChangeObject } from 'diff';
import { useMemo, type ReactNode } from 'react';

/** Beyond this many changed words a diff is slow to find and of no use to read. */
const MAX_EDITS = 2000;
const CONTEXT_LENGTH = 160;

const styles: SystemStyleObject = {
  whiteSpace: 'pre-wrap',
  overflowWrap: 'anywhere',
  '& ins': { bg: 'bg.success', color: 'fg.success', textDecoration: 'none' },
  '& del': { bg: 'bg.error', color: 'fg.error', textDecoration: 'line-through' },
};

type Part = Pick<ChangeObject<string>, 'value' | 'added' | 'removed'>;

/** Changed words that only a space separates read as one passage, struck out and then written anew. */
function joined(runs: Part[]): Part[] {
  const parts: Part[] = [];
  let [struck, written] = ['', ''];
  function endPassage(): void {
    parts.push({ value: struck, added: false, removed: true });
    parts.push({ value: written, added: true, removed: false });
    [struck, written] = ['', ''];
  }
  for (const [index, run] of runs.entries()) {
    const isBetween = index > 0 && index < runs.length - 1 && run.value === ' ';
    if (!run.added && !run.removed && !isBetween) {
      endPassage();
      parts.push(run);
      continue;
    }
    if (!run.added) struck += run.value;
    if (!run.removed) written += run.value;
  }
  endPassage();
  return parts.filter(({ value }) => value);
}

function partsOf(before: string, after: string, byWord: boolean): Part[] {
  const wordsOf = (text: string): string[] => text.trimEnd().match(/\s+|\S+/g) ?? [];
  const runs = byWord && diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS });
  if (runs) return joined(runs.map((run) => ({ ...run, value: run.value.join('') })));
  return [
    { value: before, added: false, removed: true },
    { value: before && after && ' → ', added: false, removed: false },
    { value: after, added: true, removed: false },
  ].filter(({ value }) => value);
}

function shortened(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length <= 3 * CONTEXT_LENGTH) return text;
  const start = isFirst ? '' : `${text.slice(0, CONTEXT_LENGTH)} `;
  const end = isLast ? '' : ` ${text.slice(-CONTEXT_LENGTH)}`;
  return `${start}[…]${end}`.toWellFormed();
}

interface TextDiffProps {
  before: string;
  after: string;
  /** Turn it off for a short value, which reads better replaced whole. */
  byWord?: boolean;
}

/** What changed between two texts, with long unchanged stretches left out. */
export function TextDiff({ before, after, byWord = true }: TextDiffProps): ReactNode {
  const parts = useMemo(() => partsOf(before, after, byWord), [before, after, byWord]);
  return (
    <Box css={styles}>
      {parts.map(({ value, added, removed }, index) => {
        if (added) return <ins key={index}>{value}</ins>;
        if (removed) return <del key={index}>{value}</del>;
        return shortened(value, index === 0, index === parts.length - 1);
      })}
    </Box>
  );
}
