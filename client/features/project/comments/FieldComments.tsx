import { Box, Button, IconButton, Stack } from '@chakra-ui/react';
import { MessageSquarePlus } from 'lucide-react';
import { type ReactNode, type Ref, useImperativeHandle, useState } from 'react';
import { useProject } from '../../../app/project.ts';
import { type TextDraft, useDraft } from '../../../ui/drafts/useDraft.ts';
import { ActionMenu } from '../../../ui/menus.tsx';
import { activeThreadId, useComments } from './Comments.tsx';
import { t } from './messages.ts';
import { NewThread } from './NewThread.tsx';
import { placeThreads } from './placing.ts';
import { ThreadCard } from './ThreadCard.tsx';
import { useCommentActions } from './useCommentActions.ts';

export interface CommentedField {
  name: string;
  displayName: string;
}

export interface FieldCommentsHandle {
  /** Opens a new comment on a field. */
  begin: (field: string) => void;
}

interface FieldCommentsProps {
  ref?: Ref<FieldCommentsHandle>;
  /** Those that take comments as a whole. */
  fields: CommentedField[];
  /** The names of the texts on the page, whose comments stand in their margins. */
  texts: string[];
  /** Stands before the button that adds a comment, such as the title. */
  children?: ReactNode;
}

function useFieldDraft(): TextDraft {
  return useDraft(`fieldComment.${useComments().nodeUuid}`, t('commentOnField'));
}

/** The threads that have no margin to stand in, also those of a field that is no longer shown. */
export function FieldComments({ ref, fields, texts, children }: FieldCommentsProps): ReactNode {
  const { viewerCanChat } = useProject();
  const { threads } = useComments();
  const { add } = useCommentActions();
  const draft = useFieldDraft();
  const [showsClosed, setShowsClosed] = useState(false);
  const own = threads.filter(({ field }) => !texts.includes(field));
  const closedCount = own.filter(({ state }) => state !== 'OPEN').length;
  const shownId = activeThreadId.use();
  const listed = own.filter(({ id, state }) => showsClosed || state === 'OPEN' || id === shownId);
  const labelOf = (name: string): string =>
    fields.find((field) => field.name === name)?.displayName ?? name;
  // As JSON, so that no comment is ever the same as it.
  const pending = draft.edit && (JSON.parse(draft.edit.original) as { field: string }).field;

  function begin(field: string): void {
    const target = JSON.stringify({ field });
    const { text, original } = draft.edit ?? {};
    draft.write(text && text !== original ? text : target, target);
  }
  useImperativeHandle(ref, () => ({ begin }));

  const trigger = (
    <IconButton
      size="xs"
      variant="ghost"
      color="fg.muted"
      aria-label={t('commentOnField')}
      title={t('commentOnField')}
    >
      <MessageSquarePlus />
    </IconButton>
  );
  return (
    <Stack gap="2">
      <Stack direction="row" align="end" gap="1">
        <Box flex="1" minW="0">
          {children}
        </Box>
        {closedCount > 0 && (
          <Button
            size="xs"
            variant="ghost"
            color="fg.muted"
            aria-pressed={showsClosed}
            _pressed={{ bg: 'bg.emphasized' }}
            onClick={() => setShowsClosed(!showsClosed)}
          >
            {t('showClosed', { count: closedCount })}
          </Button>
        )}
        {viewerCanChat && fields.length > 0 && (
          <ActionMenu
            trigger={trigger}
            actions={fields.map(({ name, displayName }) => ({
              id: name,
              label: displayName,
              onSelect: () => begin(name),
            }))}
          />
        )}
      </Stack>
      {(listed.length > 0 || pending) && (
        <Box
          role="group"
          aria-label={t('fieldComments')}
          divideY="1px"
          bg="bg.subtle"
          borderWidth="1px"
          borderRadius="l3"
        >
          {placeThreads(listed, '').map((placed) => (
            <Box
              key={placed.thread.id}
              data-thread={placed.thread.id}
              data-closed={placed.thread.state === 'OPEN' ? undefined : ''}
            >
              <ThreadCard placed={placed} field={labelOf(placed.thread.field)} />
            </Box>
          ))}
          {pending && (
            <NewThread
              key={pending}
              about={labelOf(pending)}
              draft={draft}
              onSend={(text) => add({ field: pending, text })}
            />
          )}
        </Box>
      )}
    </Stack>
  );
}
