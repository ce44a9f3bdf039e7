import { Box, HStack, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useMemo } from 'react';
import { graphql } from 'react-relay/hooks';
import { useOnProjectChange } from '../../../app/projectChanges.ts';
import { nodesOf, usePagedList } from '../../../relay/usePagedList.ts';
import { DataTable } from '../../../ui/table/DataTable.tsx';
import type { Column } from '../../../ui/table/types.ts';
import { ScopeBadge } from '../../inventory/scope/ScopeBadge.tsx';
import type { LogTable_entry$data } from './__generated__/LogTable_entry.graphql.ts';
import type { LogTable_project$key } from './__generated__/LogTable_project.graphql.ts';
import { t } from './messages.ts';
import { formatPeriod, formatZonedPeriod, type Period } from './period.ts';

const fragment = graphql`
  fragment LogTable_project on Project
  @refetchable(queryName: "LogTablePagingQuery")
  @argumentDefinitions(
    count: { type: "Int", defaultValue: 50 }
    cursor: { type: "String" }
    filter: { type: "LogFilter" }
  ) {
    testingLog(first: $count, after: $cursor, filter: $filter, direction: DESC)
      @connection(key: "LogTable_testingLog") {
      edges {
        node {
          id
          uuid
          startsAt
          endsAt
          ...LogTable_entry
        }
      }
    }
  }
`;

const rowFragment = graphql`
  fragment LogTable_entry on LogEntry {
    startsAt
    endsAt
    timeBasis
    tester
    source
    firstTargets: targets(first: 1)
    targetCount
    tool
    command
    remark
    scopeStatus
    isOutsideWindows
  }
`;

type Row = LogTable_entry$data;

/** Where an entry lies in the time that the loaded entries span. */
function Bar({ row, first, last }: { row: Period; first: number; last: number }): ReactNode {
  const shareOf = (time: string): number => (Date.parse(time) - first) / Math.max(last - first, 1);
  const [start, end] = [shareOf(row.startsAt), shareOf(row.endsAt)];
  return (
    <Box width="full" height="2" pe="1" borderRadius="full" bg="bg.muted" aria-hidden>
      <Box
        height="full"
        borderRadius="full"
        bg="accent.solid"
        style={{
          marginInlineStart: `${100 * start}%`,
          width: `calc(${100 * (end - start)}% + 0.25rem)`,
        }}
      />
    </Box>
  );
}

function Marks({ scopeStatus, isOutsideWindows, timeBasis }: Row): ReactNode {
  return (
    <>
      {scopeStatus !== 'IN' && <ScopeBadge status="EXCLUDED" label={t(scopeStatus)} />}
      {isOutsideWindows && <ScopeBadge status="EXCLUDED" label={t('outsideWindows')} />}
      {timeBasis !== 'STATED' && <ScopeBadge status="OUT" label={t(timeBasis)} />}
    </>
  );
}

function Activity({ tool, command, remark }: Row): ReactNode {
  const isNamedByCommand = !remark && tool && command?.toLowerCase().startsWith(tool.toLowerCase());
  return (
    <Span truncate title={[command, remark].filter(Boolean).join('\n')}>
      {tool && !isNamedByCommand && <Span me="1.5">{tool}</Span>}
      {remark ? <Span color="fg.muted">{remark}</Span> : <Span textStyle="mono">{command}</Span>}
    </Span>
  );
}

function columnsFor(timeZone: string, first: number, last: number): Column<Row>[] {
  return [
    {
      id: 'time',
      header: t('time'),
      width: 'minmax(8rem, 15.5rem)',
      cell: (row) => (
        <Span
          truncate
          fontVariantNumeric="tabular-nums"
          dir="ltr"
          title={formatZonedPeriod(row, timeZone)}
        >
          {formatPeriod(row, timeZone)}
        </Span>
      ),
    },
    {
      id: 'bar',
      header: t('timeline'),
      hideHeader: true,
      width: '5rem',
      hideBelow: 1100,
      cell: (row) => <Bar row={row} first={first} last={last} />,
    },
    {
      id: 'targets',
      header: t('targets'),
      width: 'minmax(6rem, 1.35fr)',
      hideBelow: 560,
      cell: ({ firstTargets: [target], targetCount }) => (
        <HStack gap="1.5" minW="0">
          <Span textStyle="mono" truncate title={target}>
            {target?.replace(/^resource:/, '')}
          </Span>
          {targetCount > 1 && <Span color="fg.muted">+{targetCount - 1}</Span>}
        </HStack>
      ),
    },
    {
      id: 'activity',
      header: t('activity'),
      width: 'minmax(6rem, 2.6fr)',
      cell: (row) => (
        <HStack gap="1.5" minW="0" overflow="hidden">
          <Marks {...row} />
          <Activity {...row} />
        </HStack>
      ),
    },
    {
      id: 'source',
      header: t('sourceColumn'),
      width: '7.5rem',
      hideBelow: 800,
      cell: ({ source }) => (
        <Span textStyle="mono" truncate title={source ?? undefined}>
          {source}
        </Span>
      ),
    },
    {
      id: 'tester',
      header: t('tester'),
      width: '7.5rem',
      hideBelow: 950,
      cell: (row) => row.tester,
    },
  ];
}

interface LogTableProps {
  projectKey: LogTable_project$key;
  timeZone: string;
  empty: ReactNode;
  onOpen: (uuid: string) => void;
}

export function LogTable({ projectKey, timeZone, empty, onOpen }: LogTableProps): ReactNode {
  const { data, paging, refresh } = usePagedList(fragment, projectKey);
  useOnProjectChange(['LOG_ENTRY', 'IMPORT', 'SCOPE'], refresh);
  const rows = nodesOf(data.testingLog);
  const first = Date.parse(rows.at(-1)?.startsAt ?? '');
  const last = rows.reduce((latest, { endsAt }) => Math.max(latest, Date.parse(endsAt)), first);
  const columns = useMemo(() => columnsFor(timeZone, first, last), [timeZone, first, last]);
  return (
    <DataTable
      label={t('title')}
      columns={columns}
      rowFragment={rowFragment}
      rows={rows}
      paging={paging}
      onOpen={({ uuid }) => onOpen(uuid)}
      empty={empty}
    />
  );
}
