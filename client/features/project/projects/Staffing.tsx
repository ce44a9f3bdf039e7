import { Box, Button, HStack, Span, Text } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { graphql, useFragment } from 'react-relay/hooks';
import { useProject } from '../../../app/project.ts';
import { useAction } from '../../../relay/useAction.ts';
import { DialogForm } from '../../../ui/form/DialogForm.tsx';
import { TextField } from '../../../ui/form/TextField.tsx';
import { formatPlainDate, formatPlainDay } from '../../../ui/format.ts';
import { Modal } from '../../../ui/Modal.tsx';
import type {
  Staffing_project$data,
  Staffing_project$key,
} from './__generated__/Staffing_project.graphql.ts';
import type { StaffingMutation } from './__generated__/StaffingMutation.graphql.ts';
import { t } from './messages.ts';

const fragment = graphql`
  fragment Staffing_project on Project {
    startDate
    endDate
    staff {
      isDirect
      hasOwnDates
      startDate
      endDate
      user {
        id
        name
      }
    }
  }
`;

const mutation = graphql`
  mutation StaffingMutation($input: SetProjectMemberDatesInput!) {
    setProjectMemberDates(input: $input) {
      project {
        ...Staffing_project
      }
      error {
        ...useAction_error
      }
    }
  }
`;

type Member = Staffing_project$data['staff'][number];

interface Dates {
  startDate: string;
  endDate: string;
}

function periodOf({ startDate, endDate }: Dates): string {
  const formatStart =
    startDate.slice(0, 4) === endDate.slice(0, 4) ? formatPlainDay : formatPlainDate;
  return t('period', { start: formatStart(startDate), end: formatPlainDate(endDate) });
}

interface DatesFormProps {
  member: Member;
  projectDates: Dates;
  onDone: () => void;
}

function DatesForm({ member, projectDates, onDone }: DatesFormProps): ReactNode {
  const { id: projectId } = useProject();
  const [setDates] = useAction<StaffingMutation>(mutation);
  const form = useForm<Dates>({
    defaultValues: {
      startDate: member.startDate ?? projectDates.startDate,
      endDate: member.endDate ?? projectDates.endDate,
    },
  });

  async function save(dates: Partial<Dates>): Promise<void> {
    const input = { projectId, userId: member.user.id, ...dates };
    if (!(await setDates({ input }, { form }))) return;
    form.reset(form.getValues());
    onDone();
  }

  return (
    <DialogForm form={form} onSubmit={save} onCancel={onDone}>
      <Text color="fg.muted">{t('ownDatesHint', { period: periodOf(projectDates) })}</Text>
      <HStack align="start" gap="4">
        <TextField name="startDate" label={t('startDate')} type="date" max="9999-12-31" required />
        <TextField name="endDate" label={t('endDate')} type="date" max="9999-12-31" required />
      </HStack>
      {member.hasOwnDates && (
        <Button alignSelf="start" onClick={() => void save({})}>
          {t(member.isDirect ? 'useProjectDates' : 'endBooking')}
        </Button>
      )}
    </DialogForm>
  );
}

/** The days of those who work on the project, as Summary's timeline shows them. */
export function Staffing({ projectKey }: { projectKey: Staffing_project$key }): ReactNode {
  const { viewerCanManage } = useProject();
  const project = useFragment(fragment, projectKey);
  const [editing, setEditing] = useState<Member>();
  const close = (): void => setEditing(undefined);

  function renderMember(member: Member): ReactNode {
    const { user, startDate, endDate, hasOwnDates, isDirect } = member;
    const dates =
      hasOwnDates && startDate && endDate
        ? periodOf({ startDate, endDate })
        : t(isDirect ? 'wholeProject' : 'notBooked');
    return (
      <HStack as="li" key={user.id} minH="row" ps="4" pe={viewerCanManage ? '2' : '4'}>
        <Span flex="1" truncate>
          {user.name}
        </Span>
        {viewerCanManage ? (
          <Button
            variant="ghost"
            fontWeight="normal"
            aria-label={`${t('datesOf', { name: user.name })}: ${dates}`}
            onClick={() => setEditing(member)}
          >
            {dates}
          </Button>
        ) : (
          <Span color="fg.muted">{dates}</Span>
        )}
      </HStack>
    );
  }

  return (
    <>
      <Box as="ul" aria-label={t('staffing')} pb="2">
        {project.staff.filter(({ startDate }) => startDate || viewerCanManage).map(renderMember)}
      </Box>
      <Modal
        title={t('datesOf', { name: editing?.user.name ?? '' })}
        size="sm"
        isOpen={Boolean(editing)}
        onClose={close}
      >
        {editing && <DatesForm member={editing} projectDates={project} onDone={close} />}
      </Modal>
    </>
  );
}
