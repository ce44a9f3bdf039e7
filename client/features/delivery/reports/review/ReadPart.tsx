import { Box } from '@chakra-ui/react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { toast } from '../../../../base/toast.ts';
import { useHotkey } from '../../../../ui/hotkeys.ts';
import { TextsAreLive } from '../../../project/co-editing/useSharedDocument.ts';
import { t } from './messages.ts';
import type { Review } from './useReview.ts';

export interface PartProps {
  isCurrent: boolean;
  onApproved: () => void;
}

interface ReadPartProps extends PartProps {
  uuid: string;
  name: string;
  review: Review;
  children: ReactNode;
}

/** A section or a finding on the reading page. The keys act on the current one. */
export function ReadPart({
  uuid,
  name,
  review,
  isCurrent,
  onApproved,
  children,
}: ReadPartProps): ReactNode {
  const part = useRef<HTMLElement>(null);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    if (!part.current) return;
    const root = part.current.closest('[data-reader]');
    const observer = new IntersectionObserver(
      (entries) => setNear(entries.at(-1)?.isIntersecting ?? false),
      { root, rootMargin: '100%' },
    );
    observer.observe(part.current);
    return () => observer.disconnect();
  }, []);

  async function decide(verdict: 'APPROVED' | 'CHANGES_REQUESTED'): Promise<void> {
    const isSettled = review.state === verdict && verdict === 'APPROVED';
    if (!isSettled && !review.viewerCanSubmit) return toast.info(t('notYours'));
    if ((isSettled || (await review.submit(verdict))) && verdict === 'APPROVED') onApproved();
  }

  /** Of the text that is selected, or else of the first one in view. */
  function press(button: 'comment' | 'suggest'): void {
    const selector = `[data-review=${button}]`;
    const selected = getSelection()?.anchorNode?.parentElement?.closest('section');
    const top = part.current?.closest('[data-reader]')?.getBoundingClientRect().top ?? 0;
    const sections = [...(part.current?.querySelectorAll('section') ?? [])].filter(
      (section) =>
        section.querySelector(selector) && section.getBoundingClientRect().bottom > top + 80,
    );
    const section = sections.find((one) => one === selected) ?? sections[0];
    if (section) section.querySelector<HTMLElement>(selector)?.click();
    else toast.info(t('noTextInView'));
  }

  useHotkey('a', t('approveAndGoOn'), () => void decide('APPROVED'), isCurrent);
  useHotkey('r', t('requestChanges'), () => void decide('CHANGES_REQUESTED'), isCurrent);
  useHotkey('c', t('comment'), () => press('comment'), isCurrent);
  useHotkey('s', t('suggest'), () => press('suggest'), isCurrent);

  return (
    <Box
      ref={part}
      as="article"
      aria-label={name}
      aria-current={isCurrent}
      data-part-uuid={uuid}
      minH="28"
      py="6"
      ps={{ base: '3', md: '6' }}
      borderStartWidth="3px"
      borderStartColor={isCurrent ? 'accent.solid' : 'transparent'}
      borderBottomWidth="1px"
    >
      <TextsAreLive value={isNear}>{children}</TextsAreLive>
    </Box>
  );
}
