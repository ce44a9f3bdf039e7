import { Button, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { graphql, useFragment } from 'react-relay/hooks';
import { useNavigate } from 'react-router';
import { ERASURE_PARTS, type ErasurePart } from '../../../../api/domain/retention.ts';
import { useProject } from '../../../app/project.ts';
import { useViewer } from '../../../app/viewer.ts';
import { toast } from '../../../base/toast.ts';
import { runAction } from '../../../relay/useAction.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { DialogForm } from '../../../ui/form/DialogForm.tsx';
import { TextField } from '../../../ui/form/TextField.tsx';
import { formatPlainDate } from '../../../ui/format.ts';
import { Section } from '../../../ui/layout.tsx';
import { Modal } from '../../../ui/Modal.tsx';
import { useDialog } from '../../../ui/urlState.ts';
import type {
  ScheduleSection_project$data,
  ScheduleSection_project$key,
} from './__generated__/ScheduleSection_project.graphql.ts';
import type { ScheduleSectionDateMutation } from './__generated__/ScheduleSectionDateMutation.graphql.ts';
import type { ScheduleSectionEraseMutation } from './__generated__/ScheduleSectionEraseMutation.graphql.ts';
import { t } from './messages.ts';
import { Row, Rows } from './Rows.tsx';

const fragment = graphql`
  fragment ScheduleSection_project on Project {
    retention {
      ownDate
      noticeDays
      storedParts
      credentialsErasedAt: lastErasedAt(part: CREDENTIALS)
      scansErasedAt: lastErasedAt(part: SCANS)
      viewerCanChange
      hold {
        placedAt
      }
      schedule {
        part
        source
        plannedOn
        erasesOn
        warnedAt
      }
    }
  }
`;

const dateMutation = graphql`
  mutation ScheduleSectionDateMutation($input: SetErasureDateInput!) {
    setErasureDate(input: $input) {
      project {
        ...RetentionPage_project
      }
      error {
        ...useAction_error
      }
    }
  }
`;

const eraseMutation = graphql`
  mutation ScheduleSectionEraseMutation($input: EraseNowInput!) {
    eraseNow(input: $input) {
      project {
        ...RetentionPage_project
      }
      error {
        ...useAction_error
      }
    }
  }
`;

type Scheduled = ScheduleSection_project$data['retention']['schedule'][number];

function noteOfAbsent(erasedAt: string | null | undefined): string {
  return erasedAt ? t('erasedOn', { date: formatPlainDate(erasedAt) }) : t('noneStored');
}

function noteOf(part: ErasurePart, scheduled: Scheduled | undefined): string {
  if (!scheduled) return t(part === 'PROJECT' ? 'noDate' : 'nothingPlanned');
  const { source, plannedOn, erasesOn, warnedAt } = scheduled;
  const planned = { date: formatPlainDate(plannedOn) };
  return [
    erasesOn ? t('erasesOn', { date: formatPlainDate(erasesOn) }) : t('heldBack', planned),
    t(`source${source}`),
    erasesOn && erasesOn !== plannedOn && t('postponed', planned),
    warnedAt && t('warned', { date: formatPlainDate(warnedAt) }),
  ]
    .filter(Boolean)
    .join(' · ');
}

function DateForm({ ownDate, onDone }: { ownDate: string; onDone: () => void }): ReactNode {
  const { id: projectId } = useProject();
  const form = useForm({ defaultValues: { eraseOn: ownDate } });

  async function save({ eraseOn }: { eraseOn: string }): Promise<void> {
    const input = { projectId, eraseOn: eraseOn || null };
    if (await runAction<ScheduleSectionDateMutation>(dateMutation, { input }, { form })) onDone();
  }

  return (
    <DialogForm form={form} onSubmit={save} onCancel={onDone}>
      <TextField name="eraseOn" type="date" label={t('dateLabel')} hint={t('dateHint')} autoFocus />
    </DialogForm>
  );
}

export function ScheduleSection(props: { projectKey: ScheduleSection_project$key }): ReactNode {
  const { retention } = useFragment(fragment, props.projectKey);
  const { ownDate, noticeDays, viewerCanChange, hold, schedule } = retention;
  const erasedAt = {
    PROJECT: null,
    CREDENTIALS: retention.credentialsErasedAt,
    SCANS: retention.scansErasedAt,
  };
  const { id: projectId, name } = useProject();
  const { isAdmin } = useViewer();
  const navigate = useNavigate();
  const dialog = useDialog('erasureDate');

  async function erase(part: ErasurePart): Promise<void> {
    const body = `${t(`loses${part}`)} ${t('losesAlso')}`;
    if (!(await confirm({ title: t(`ask${part}`, { name }), body, confirmLabel: t('erase') })))
      return;
    const input = { projectId, part };
    if (!(await runAction<ScheduleSectionEraseMutation>(eraseMutation, { input }))) return;
    toast.success(t('erased'));
    if (part === 'PROJECT') await navigate('/project/projects');
  }

  return (
    <Section title={t('schedule')}>
      <Text color="fg.muted" mb="2">
        {t('scheduleHint', { count: noticeDays })}
      </Text>
      <Rows>
        {ERASURE_PARTS.map((part) => {
          const isWhole = part === 'PROJECT';
          const isStored = retention.storedParts.includes(part);
          const scheduled = schedule.find((entry) => entry.part === part);
          return (
            <Row
              key={part}
              title={t(part)}
              note={isStored ? noteOf(part, scheduled) : noteOfAbsent(erasedAt[part])}
            >
              {viewerCanChange && isWhole && (
                <Button onClick={() => dialog.open()}>{t('setDate')}</Button>
              )}
              {viewerCanChange && isStored && !hold && (isAdmin || !isWhole) && (
                <Button
                  color="fg.error"
                  aria-label={t('eraseNamed', { part: t(part) })}
                  onClick={() => void erase(part)}
                >
                  {t('eraseNow')}
                </Button>
              )}
            </Row>
          );
        })}
      </Rows>
      <Modal title={t('dateTitle')} isOpen={dialog.isOpen} onClose={dialog.close}>
        <DateForm ownDate={ownDate ?? ''} onDone={dialog.close} />
      </Modal>
    </Section>
  );
}
