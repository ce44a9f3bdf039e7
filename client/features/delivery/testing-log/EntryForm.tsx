import { Button, SimpleGrid, Text } from '@chakra-ui/react';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { graphql } from 'react-relay/hooks';
import { splitLogTargets } from '../../../../api/domain/log-targets.ts';
import {
  type Edge,
  LogTimeError,
  readLogTime,
  writeLogTime,
} from '../../../../api/domain/log-times.ts';
import { offsetAt, wallTimeOf } from '../../../../api/domain/zoned-times.ts';
import { useProject } from '../../../app/project.ts';
import { announceChange } from '../../../app/projectChanges.ts';
import { useViewer } from '../../../app/viewer.ts';
import { readLocal, writeLocal } from '../../../base/store.ts';
import { toast } from '../../../base/toast.ts';
import { runAction } from '../../../relay/useAction.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { DialogForm } from '../../../ui/form/DialogForm.tsx';
import { TextAreaField } from '../../../ui/form/fields.tsx';
import { TextField } from '../../../ui/form/TextField.tsx';
import type { EntryDetailsQuery$data } from './__generated__/EntryDetailsQuery.graphql.ts';
import type { EntryFormAddMutation } from './__generated__/EntryFormAddMutation.graphql.ts';
import type { EntryFormDeleteMutation } from './__generated__/EntryFormDeleteMutation.graphql.ts';
import type { EntryFormUpdateMutation } from './__generated__/EntryFormUpdateMutation.graphql.ts';
import { t } from './messages.ts';
import { formatZonedPeriod } from './period.ts';
import { useEdit } from './useEdit.ts';

const addMutation = graphql`
  mutation EntryFormAddMutation($input: AddLogEntryInput!) {
    addLogEntry(input: $input) {
      entry {
        startsAt
        endsAt
      }
      error {
        ...useAction_error
      }
    }
  }
`;

const updateMutation = graphql`
  mutation EntryFormUpdateMutation($input: UpdateLogEntryInput!) {
    updateLogEntry(input: $input) {
      entry {
        version
        targets
        ...LogTable_entry
      }
      error {
        ...useAction_error
      }
    }
  }
`;

const deleteMutation = graphql`
  mutation EntryFormDeleteMutation($input: DeleteLogEntryInput!) {
    deleteLogEntry(input: $input) {
      error {
        ...useAction_error
      }
    }
  }
`;

type Entry = NonNullable<NonNullable<EntryDetailsQuery$data['project']>['logEntry']>;
type Values = Record<
  'startsAt' | 'endsAt' | 'targets' | 'source' | 'tester' | 'tool' | 'command' | 'remark',
  string
>;

const CODE = { dir: 'ltr', textStyle: 'mono', spellCheck: false } as const;

function valuesOf(entry: Entry | undefined, timeZone: string, lastSource: string): Values {
  const isMoment = !entry || entry.startsAt === entry.endsAt;
  return {
    startsAt: writeLogTime(entry ? Date.parse(entry.startsAt) : Date.now(), timeZone),
    endsAt: isMoment ? '' : writeLogTime(Date.parse(entry.endsAt), timeZone),
    targets: entry?.targets.join('\n') ?? '',
    source: entry ? (entry.source ?? '') : lastSource,
    tester: entry?.tester ?? '',
    tool: entry?.tool ?? '',
    command: entry?.command ?? '',
    remark: entry?.remark ?? '',
  };
}

/** Undefined for what cannot be read, which the server explains on saving. */
function instantOf(text: string, edge: Edge, timeZone: string, near?: number): number | undefined {
  try {
    return readLogTime(text, edge, { timeZone, near }).instant.getTime();
  } catch (error) {
    if (error instanceof LogTimeError) return undefined;
    throw error;
  }
}

function shownBack(instant: number | undefined, timeZone: string): string {
  if (instant === undefined) return t('timeExample');
  const [local, utc] = [wallTimeOf(instant, timeZone), wallTimeOf(instant, 'UTC')];
  return t('timeRead', { local, offset: offsetAt(instant, timeZone), utc: utc.slice(11, 16) });
}

interface EntryFormProps {
  /** Without one, it adds. */
  entry?: Entry;
  timeZone: string;
  onDone: () => void;
  children?: ReactNode;
}

export function EntryForm({ entry, timeZone, onDone, children }: EntryFormProps): ReactNode {
  const project = useProject();
  const sourceKey = `logSource.${project.uuid}`;
  const viewer = useViewer();
  const { form, baseVersion, changesIn } = useEdit(
    valuesOf(entry, timeZone, readLocal(sourceKey, '')),
    entry?.version,
  );
  const [startsAt, endsAt] = useWatch({ control: form.control, name: ['startsAt', 'endsAt'] });
  const start = instantOf(startsAt, 'start', timeZone, entry && Date.parse(entry.startsAt));

  function finish(): void {
    announceChange({ entityType: 'LOG_ENTRY' });
    onDone();
  }

  async function add(values: Values): Promise<void> {
    const input = {
      ...values,
      projectId: project.id,
      timeZone,
      targets: splitLogTargets(values.targets),
    };
    const added = (await runAction<EntryFormAddMutation>(addMutation, { input }, { form }))?.entry;
    if (!added) return;
    writeLocal(sourceKey, values.source);
    toast.success(t('logged', { time: formatZonedPeriod(added, timeZone) }));
    finish();
  }

  async function update(entryId: string, values: Values): Promise<void> {
    const { targets, ...changes } = changesIn(values);
    const input = {
      ...{ ...changes, entryId, baseVersion, timeZone },
      // An empty end moves with the start.
      ...(changes.startsAt && !values.endsAt && { endsAt: '' }),
      targets: targets === undefined ? undefined : splitLogTargets(targets),
    };
    if (await runAction<EntryFormUpdateMutation>(updateMutation, { input }, { form })) finish();
  }

  async function remove(stored: Entry): Promise<void> {
    const body = t('deleteEntryBody', { time: formatZonedPeriod(stored, timeZone) });
    if (!(await confirm({ title: t('deleteEntryTitle'), body }))) return;
    if (await runAction<EntryFormDeleteMutation>(deleteMutation, { input: { entryId: stored.id } }))
      finish();
  }

  return (
    <DialogForm
      form={form}
      onSubmit={(values) => (entry ? update(entry.id, values) : add(values))}
      onCancel={onDone}
    >
      {children}
      <Text color="fg.muted">{t('zoneHint', { zone: timeZone })}</Text>
      <SimpleGrid columns={{ base: 1, sm: 2 }} gap="4" alignItems="start">
        <TextField
          name="startsAt"
          label={t('start')}
          hint={shownBack(start, timeZone)}
          required
          {...CODE}
        />
        <TextField
          name="endsAt"
          label={t('end')}
          hint={
            endsAt
              ? shownBack(instantOf(endsAt, 'end', timeZone, start), timeZone)
              : t('sameAsStart')
          }
          {...CODE}
        />
      </SimpleGrid>
      <TextAreaField
        name="targets"
        label={t('targets')}
        hint={t('targetsHint')}
        rows={2}
        data-autofocus
        {...CODE}
      />
      <SimpleGrid columns={{ base: 1, sm: 3 }} gap="4" alignItems="start">
        <TextField name="source" label={t('source')} {...CODE} />
        <TextField name="tool" label={t('tool')} />
        <TextField name="tester" label={t('tester')} placeholder={viewer.name} />
      </SimpleGrid>
      <TextAreaField
        name="command"
        label={t('command')}
        hint={t('commandHint')}
        rows={2}
        {...CODE}
      />
      <TextAreaField name="remark" label={t('remark')} rows={2} />
      {entry && (
        <Button alignSelf="start" onClick={() => void remove(entry)}>
          <Trash2 />
          {t('delete')}
        </Button>
      )}
    </DialogForm>
  );
}
