import { Button } from '@chakra-ui/react';
import { Download, Plus, ScrollText, SearchX, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { useSearchParams } from 'react-router';
import { definePage, type PageProps } from '../../../app/definePage.tsx';
import { useProject } from '../../../app/project.ts';
import { useHotkey } from '../../../ui/hotkeys.ts';
import { Page } from '../../../ui/layout.tsx';
import { Modal } from '../../../ui/Modal.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { downloadFrom } from '../../../ui/transferFile.ts';
import { useDialog, useSetSearch } from '../../../ui/urlState.ts';
import type { LogPageQuery } from './__generated__/LogPageQuery.graphql.ts';
import { CsvImport } from './CsvImport.tsx';
import { EntryDetails } from './EntryDetails.tsx';
import { EntryForm } from './EntryForm.tsx';
import { LogFilters } from './LogFilters.tsx';
import { LogHeader } from './LogHeader.tsx';
import { LogTable } from './LogTable.tsx';
import { t } from './messages.ts';
import { FILTER_NAMES, filterIn, problemOf } from './question.ts';

function LogPage({ data, variables }: PageProps<LogPageQuery>): ReactNode {
  const { name, uuid, viewerCanEdit } = useProject();
  const filter = filterIn(useSearchParams()[0]);
  const setSearch = useSetSearch();
  const entry = useDialog('logEntry');
  const importing = useDialog('importLog');
  useHotkey('c', t('addEntry'), () => entry.open(), viewerCanEdit);
  const { project } = data;
  if (!project) return null;

  const { timeZone } = filter;
  const problem = problemOf(filter);
  const exportPath = `/api/project/${uuid}/testing-log/export?${new URLSearchParams(filter)}`;
  const actions = (
    <>
      <Button disabled={problem !== null} onClick={() => downloadFrom(exportPath)}>
        <Download />
        {t('exportCsv')}
      </Button>
      {viewerCanEdit && (
        <>
          <Button onClick={() => importing.open()}>
            <Upload />
            {t('importCsv')}
          </Button>
          <Button variant="solid" onClick={() => entry.open()}>
            <Plus />
            {t('addEntry')}
          </Button>
        </>
      )}
    </>
  );
  const empty = FILTER_NAMES.some((key) => filter[key]) ? (
    <EmptyState
      icon={SearchX}
      title={t('noMatchTitle')}
      description={t('noMatchHint', { zone: timeZone })}
    >
      <Button onClick={() => setSearch({ target: null, source: null, from: null, to: null })}>
        {t('clearFilters')}
      </Button>
    </EmptyState>
  ) : (
    <EmptyState icon={ScrollText} title={t('emptyTitle')} description={t('emptyHint')} />
  );

  return (
    <Page title={`${t('title')} · ${name}`}>
      <LogHeader projectKey={project} current="timeline" actions={actions} />
      <LogFilters filter={filter} />
      {variables.isAsked && project.entries ? (
        <LogTable
          projectKey={project.entries}
          timeZone={timeZone}
          empty={empty}
          onOpen={entry.open}
        />
      ) : (
        <Notice kind="warning" m="4">
          {problem}
        </Notice>
      )}
      <Modal
        title={t(entry.subject ? 'entry' : 'addEntry')}
        size="lg"
        isOpen={entry.isOpen && (viewerCanEdit || entry.subject !== null)}
        onClose={entry.close}
      >
        {entry.subject ? (
          <EntryDetails uuid={entry.subject} timeZone={timeZone} onDone={entry.close} />
        ) : (
          <EntryForm timeZone={timeZone} onDone={entry.close} />
        )}
      </Modal>
      <Modal
        title={t('importCsv')}
        size="lg"
        isOpen={importing.isOpen && viewerCanEdit}
        onClose={importing.close}
      >
        <CsvImport timeZone={timeZone} onDone={importing.close} />
      </Modal>
    </Page>
  );
}

export const route = definePage<LogPageQuery>({
  query: graphql`
    query LogPageQuery($projectUuid: UUID!, $filter: LogFilter, $isAsked: Boolean!) {
      project(uuid: $projectUuid) {
        ...LogHeader_project
        ...LogTable_project @arguments(filter: $filter) @include(if: $isAsked) @alias(as: "entries")
      }
    }
  `,
  variables({ param, search }) {
    const filter = filterIn(search);
    return { projectUuid: param('projectId'), filter, isAsked: problemOf(filter) === null };
  },
  component: LogPage,
});
