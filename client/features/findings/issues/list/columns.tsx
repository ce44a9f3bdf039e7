import { Span } from '@chakra-ui/react';
import { AlarmClock, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import {
  valueOf,
  type FieldDefinition,
  type FieldValues,
} from '../../../../../api/domain/fields/definition.ts';
import { DISMISSAL_NAMES } from '../../../../../api/domain/issue-statuses.ts';
import { Avatar } from '../../../../ui/Avatar.tsx';
import { fieldText } from '../../../../ui/fields/fieldText.ts';
import { formatNumber, formatPlainDate } from '../../../../ui/format.ts';
import { RiskBadge } from '../../../../ui/RiskBadge.tsx';
import type { Column } from '../../../../ui/table/types.ts';
import { Time } from '../../../../ui/Time.tsx';
import { Reference } from '../Reference.tsx';
import { ReviewBadge } from '../ReviewBadge.tsx';
import { sourceName } from '../sourceName.ts';
import { StatusMark } from '../StatusMark.tsx';
import type { columns_issue$data } from './__generated__/columns_issue.graphql.ts';
import type { View } from './listParams.ts';
import { t } from './messages.ts';

export const rowFragment = graphql`
  fragment columns_issue on Issue {
    reference
    name
    risk
    cvssScore
    source
    dismissal
    affectedAssetCount
    messageCount
    updatedAt
    deletedAt
    customFields @include(if: $withCustomFields)
    status {
      name
      displayName
      icon
      isClosed
    }
    assignee {
      name
      avatarUrl
    }
    review {
      state
    }
    sla {
      dueAt
      isOverdue
    }
  }
`;

type IssueRow = columns_issue$data;

function Name({ reference, name, status, sla, messageCount }: IssueRow): ReactNode {
  return (
    <>
      <Span display="flex" title={status.displayName}>
        <StatusMark {...status} />
      </Span>
      <Reference value={reference} />
      <Span truncate title={name}>
        {name}
      </Span>
      {sla.isOverdue && (
        <Span display="flex" color="fg.error" role="img" aria-label={t('view_overdue')}>
          <AlarmClock />
        </Span>
      )}
      {messageCount > 0 && (
        <Span display="flex" alignItems="center" gap="0.5" textStyle="xs" color="fg.muted">
          <MessageSquare /> {formatNumber(messageCount)}
        </Span>
      )}
    </>
  );
}

const STATUS: Column<IssueRow> = {
  id: 'status',
  header: t('status'),
  width: '7.5rem',
  sortable: true,
  hideBelow: 600,
  cell: ({ status }) => status.displayName,
};

const REVIEW: Column<IssueRow> = {
  id: 'review',
  header: t('review'),
  width: '9.5rem',
  hideBelow: 1000,
  cell: ({ review }) => review.state !== 'NO_REVIEWER' && <ReviewBadge state={review.state} />,
};

const DUE: Column<IssueRow> = {
  id: 'dueAt',
  header: t('due'),
  width: '6.5rem',
  sortable: true,
  hideBelow: 900,
  cell: ({ sla }) => (
    <Span color={sla.isOverdue ? 'fg.error' : 'fg.muted'}>
      {formatPlainDate(sla.dueAt.slice(0, 10))}
    </Span>
  ),
};

const ASSIGNEE: Column<IssueRow> = {
  id: 'assignee',
  header: t('assignee'),
  width: '8rem',
  hideBelow: 900,
  cell: ({ assignee }) =>
    assignee && (
      <>
        <Avatar name={assignee.name} imageUrl={assignee.avatarUrl} size={18} />
        <Span truncate>{assignee.name}</Span>
      </>
    ),
};

const COLUMNS_OF_VIEW: Record<View, Column<IssueRow>[]> = {
  all: [STATUS, REVIEW, ASSIGNEE, { ...DUE, hideBelow: 1150 }],
  overdue: [STATUS, ASSIGNEE, DUE],
  triage: [],
  dismissed: [
    {
      id: 'dismissal',
      header: t('reason'),
      width: '8rem',
      hideBelow: 600,
      cell: ({ dismissal }) => dismissal && DISMISSAL_NAMES[dismissal],
    },
  ],
  deleted: [
    {
      id: 'deletedAt',
      header: t('deletedAt'),
      width: '6.5rem',
      hideBelow: 600,
      cell: ({ deletedAt }) => deletedAt && <Time value={deletedAt} />,
    },
  ],
};

function customColumn(field: FieldDefinition): Column<IssueRow> {
  return {
    id: field.name,
    header: field.displayName,
    width: '8rem',
    sortable: true,
    hideBelow: 600,
    cell: (row) => fieldText(field, valueOf((row.customFields ?? {}) as FieldValues, field.name)),
  };
}

/** A custom field gets a column while the list is sorted by it. */
export function columnsOf(view: View, sortedBy: FieldDefinition | undefined): Column<IssueRow>[] {
  // Names are what people read, so these go before the names get short.
  const roomForExtras = 800 + 125 * COLUMNS_OF_VIEW[view].length;
  return [
    {
      id: 'totalScore',
      header: t('risk'),
      width: '4.75rem',
      sortable: true,
      cell: ({ risk }) => <RiskBadge risk={risk} />,
    },
    { id: 'name', header: t('name'), sortable: true, cell: (row) => <Name {...row} /> },
    ...(sortedBy ? [customColumn(sortedBy)] : []),
    {
      id: 'cvssScore',
      header: t('cvss'),
      width: '3.5rem',
      align: 'end',
      sortable: true,
      hideBelow: 700,
      cell: ({ cvssScore }) => cvssScore?.toFixed(1),
    },
    ...COLUMNS_OF_VIEW[view],
    {
      id: 'issueSourceType',
      header: t('source'),
      width: '5.5rem',
      sortable: true,
      hideBelow: roomForExtras,
      cell: ({ source }) => sourceName(source),
    },
    {
      id: 'assets',
      header: t('assets'),
      width: '3rem',
      align: 'end',
      hideBelow: 600,
      cell: (row) => formatNumber(row.affectedAssetCount),
    },
    {
      id: 'editTime',
      header: t('updated'),
      width: '5.5rem',
      align: 'end',
      sortable: true,
      hideBelow: roomForExtras,
      cell: (row) => <Time value={row.updatedAt} />,
    },
  ];
}
