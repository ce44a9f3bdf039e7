import { Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { useProject } from '../../../app/project.ts';
import { useQuery } from '../../../relay/useQuery.ts';
import { Property, PropertyList } from '../../../ui/layout.tsx';
import { ModalBody } from '../../../ui/Modal.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import type { EntryDetailsQuery } from './__generated__/EntryDetailsQuery.graphql.ts';
import { EntryForm } from './EntryForm.tsx';
import { t } from './messages.ts';
import { formatZonedPeriod } from './period.ts';

const query = graphql`
  query EntryDetailsQuery($projectUuid: UUID!, $uuid: UUID!) {
    project(uuid: $projectUuid) {
      logEntry(uuid: $uuid) {
        id
        version
        startsAt
        endsAt
        timeBasis
        timeZone
        tester
        source
        targets
        tool
        command
        remark
        strayTargets(first: 20)
        isOutsideWindows
      }
    }
  }
`;

interface EntryDetailsProps {
  uuid: string;
  timeZone: string;
  onDone: () => void;
}

export function EntryDetails({ uuid, timeZone, onDone }: EntryDetailsProps): ReactNode {
  const { uuid: projectUuid, viewerCanEdit } = useProject();
  const entry = useQuery<EntryDetailsQuery>(query, { projectUuid, uuid }).project?.logEntry;
  if (!entry) return <ModalBody pb="6">{t('gone')}</ModalBody>;

  const { strayTargets, isOutsideWindows, timeBasis } = entry;
  const warnings = [
    strayTargets.length > 0 && t('aboutStrays', { targets: strayTargets.join(', ') }),
    isOutsideWindows && t('aboutWindows'),
    timeBasis !== 'STATED' && t(`about${timeBasis}`, { zone: entry.timeZone }),
  ].map(
    (text) =>
      text && (
        <Notice key={text} kind="warning">
          {text}
        </Notice>
      ),
  );
  if (viewerCanEdit) {
    return (
      <EntryForm entry={entry} timeZone={timeZone} onDone={onDone}>
        {warnings}
      </EntryForm>
    );
  }
  const texts = { ...entry, targets: entry.targets.join(', ') };
  return (
    <ModalBody pb="6">
      <Stack gap="3">
        {warnings}
        <PropertyList>
          <Property label={t('time')}>{formatZonedPeriod(entry, timeZone)}</Property>
          {(['targets', 'source', 'tester', 'tool', 'command', 'remark'] as const).map((name) => (
            <Property key={name} label={t(name)}>
              <Span whiteSpace="pre-wrap">{texts[name]}</Span>
            </Property>
          ))}
        </PropertyList>
      </Stack>
    </ModalBody>
  );
}
