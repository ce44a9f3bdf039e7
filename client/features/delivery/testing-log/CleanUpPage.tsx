import { Button, Checkbox, Span } from '@chakra-ui/react';
import { BrushCleaning, Plus } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { definePage, type PageProps } from '../../../app/definePage.tsx';
import { useProject } from '../../../app/project.ts';
import { announceChange, useOnProjectChange } from '../../../app/projectChanges.ts';
import { runAction } from '../../../relay/useAction.ts';
import { nodesOf, usePagedList } from '../../../relay/usePagedList.ts';
import { useHotkey } from '../../../ui/hotkeys.ts';
import { Page } from '../../../ui/layout.tsx';
import { Modal } from '../../../ui/Modal.tsx';
import { StateLabel } from '../../../ui/StateLabel.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { DataTable } from '../../../ui/table/DataTable.tsx';
import type { Column } from '../../../ui/table/types.ts';
import { useDialog } from '../../../ui/urlState.ts';
import type {
  CleanUpPage_project$data,
  CleanUpPage_project$key,
} from './__generated__/CleanUpPage_project.graphql.ts';
import type { CleanUpPageMarkMutation } from './__generated__/CleanUpPageMarkMutation.graphql.ts';
import type { CleanUpPageQuery } from './__generated__/CleanUpPageQuery.graphql.ts';
import { CleanUpDetails } from './CleanUpDetails.tsx';
import { CleanUpForm } from './CleanUpForm.tsx';
import { LogHeader } from './LogHeader.tsx';
import { t } from './messages.ts';

const fragment = graphql`
  fragment CleanUpPage_project on Project
  @refetchable(queryName: "CleanUpPagePagingQuery")
  @argumentDefinitions(count: { type: "Int", defaultValue: 50 }, cursor: { type: "String" }) {
    ...LogHeader_project
    cleanUpItems(first: $count, after: $cursor) @connection(key: "CleanUpPage_cleanUpItems") {
      edges {
        node {
          id
          uuid
          kind
          name
          place
          remark
          leftBy
          removedBy
          removedAt
        }
      }
    }
  }
`;

const markMutation = graphql`
  mutation CleanUpPageMarkMutation($input: UpdateCleanUpItemInput!) {
    updateCleanUpItem(input: $input) {
      item {
        removedBy
        removedAt
      }
      error {
        ...useAction_error
      }
    }
  }
`;

type Item = CleanUpPage_project$data['cleanUpItems']['edges'][number]['node'];

async function mark({ id: itemId }: Item, isRemoved: boolean): Promise<void> {
  await runAction<CleanUpPageMarkMutation>(
    markMutation,
    { input: { itemId, isRemoved } },
    {
      optimisticUpdater: (store) =>
        void store.get(itemId)?.setValue(isRemoved ? new Date().toISOString() : null, 'removedAt'),
    },
  );
  announceChange({ entityType: 'CLEAN_UP_ITEM' });
}

function textCell(text: string | null | undefined, textStyle?: 'mono'): ReactNode {
  return (
    <Span truncate textStyle={textStyle} title={text ?? undefined}>
      {text}
    </Span>
  );
}

const TICK: Column<Item> = {
  id: 'tick',
  header: t('removed'),
  hideHeader: true,
  width: '2rem',
  cell: (item) => (
    <Checkbox.Root
      checked={Boolean(item.removedAt)}
      onCheckedChange={({ checked }) => void mark(item, checked === true)}
    >
      <Checkbox.HiddenInput />
      <Checkbox.Control />
      <Checkbox.Label srOnly>{t('markRemoved', { name: item.name })}</Checkbox.Label>
    </Checkbox.Root>
  ),
};

const COLUMNS: Column<Item>[] = [
  { id: 'name', header: t('name'), width: '1.3fr', cell: ({ name }) => textCell(name) },
  { id: 'kind', header: t('kind'), width: '6rem', hideBelow: 700, cell: ({ kind }) => t(kind) },
  { id: 'place', header: t('place'), cell: ({ place }) => textCell(place, 'mono') },
  {
    id: 'remark',
    header: t('howToRemove'),
    width: '1.5fr',
    hideBelow: 900,
    cell: ({ remark }) => textCell(remark),
  },
  {
    id: 'leftBy',
    header: t('leftBy'),
    width: '8rem',
    hideBelow: 1150,
    cell: ({ leftBy }) => textCell(leftBy),
  },
  {
    id: 'state',
    header: t('state'),
    width: '6.5rem',
    cell: ({ removedAt }) =>
      removedAt ? (
        <StateLabel tone="good">{t('removed')}</StateLabel>
      ) : (
        <StateLabel tone="waiting">{t('open')}</StateLabel>
      ),
  },
  {
    id: 'removedBy',
    header: t('removedBy'),
    width: '8rem',
    hideBelow: 1150,
    cell: ({ removedBy }) => textCell(removedBy),
  },
];

function CleanUpList({ projectKey }: { projectKey: CleanUpPage_project$key }): ReactNode {
  const { name, viewerCanEdit } = useProject();
  const { data, paging, refresh } = usePagedList(fragment, projectKey);
  useOnProjectChange(['CLEAN_UP_ITEM'], refresh);
  const dialog = useDialog('cleanUpItem');
  useHotkey('c', t('addItem'), () => dialog.open(), viewerCanEdit);
  const columns = useMemo(() => (viewerCanEdit ? [TICK, ...COLUMNS] : COLUMNS), [viewerCanEdit]);
  const rows = nodesOf(data.cleanUpItems);

  const addButton = viewerCanEdit && (
    <Button variant="solid" onClick={() => dialog.open()}>
      <Plus />
      {t('addItem')}
    </Button>
  );
  return (
    <Page title={`${t('cleanUp')} · ${name}`}>
      <LogHeader projectKey={data} current="cleanUp" actions={addButton} />
      <DataTable
        label={t('cleanUp')}
        columns={columns}
        rows={rows}
        paging={paging}
        onOpen={({ uuid }) => dialog.open(uuid)}
        empty={
          <EmptyState
            icon={BrushCleaning}
            title={t('noItemsTitle')}
            description={t('noItemsHint')}
          />
        }
      />
      <Modal
        title={t('item')}
        isOpen={dialog.isOpen && (viewerCanEdit || dialog.subject !== null)}
        onClose={dialog.close}
      >
        {dialog.subject ? (
          <CleanUpDetails uuid={dialog.subject} onDone={dialog.close} />
        ) : (
          <CleanUpForm onDone={dialog.close} />
        )}
      </Modal>
    </Page>
  );
}

function CleanUpPage({ data }: PageProps<CleanUpPageQuery>): ReactNode {
  return data.project && <CleanUpList projectKey={data.project} />;
}

export const route = definePage<CleanUpPageQuery>({
  query: graphql`
    query CleanUpPageQuery($projectUuid: UUID!) {
      project(uuid: $projectUuid) {
        ...CleanUpPage_project
      }
    }
  `,
  variables: ({ param }) => ({ projectUuid: param('projectId') }),
  component: CleanUpPage,
});
