import { Button, HStack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { graphql, useFragment } from 'react-relay/hooks';
import { DISMISSAL_NAMES } from '../../../../../api/domain/issue-statuses.ts';
import { useProject } from '../../../../app/project.ts';
import { AsyncBoundary } from '../../../../ui/AsyncBoundary.tsx';
import { LinkedPages } from '../../../inventory/wiki/LinkedPages.tsx';
import { NodeFiles } from '../../../project/annotations/NodeFiles.tsx';
import { NodeNotes } from '../../../project/annotations/NodeNotes.tsx';
import { RequestList } from '../../../inventory/requests/RequestList.tsx';
import { useIssueActions } from '../actions/useIssueActions.ts';
import { sections, type OpenIssue } from '../extensions.ts';
import { t } from '../messages.ts';
import { ASSET_FIELDS, shownOf, useIssueSettings } from '../settings.ts';
import { useIssueValues } from '../useIssueValues.ts';
import type {
  WriteUp_issue$data,
  WriteUp_issue$key,
} from './__generated__/WriteUp_issue.graphql.ts';
import { AffectedAssets } from './AffectedAssets.tsx';
import { FieldSections } from './FieldSections.tsx';
import { IssueDocument } from './IssueDocument.tsx';
import { RelatedIssues } from './RelatedIssues.tsx';

const issueFragment = graphql`
  fragment WriteUp_issue on Issue {
    id
    uuid
    name
    dismissal
    dismissalNote
    affectedAssetCount
    ...useIssueValues_issue
    ...IssueDocument_issue
    ...RelatedIssues_issue
    ...NodeNotes_node
    ...NodeFiles_node
  }
`;

function Dismissal({ issue }: { issue: WriteUp_issue$data }): ReactNode {
  const { viewerCanEdit } = useProject();
  const { keep } = useIssueActions([issue]);
  if (!issue.dismissal) return null;
  return (
    <HStack wrap="wrap" px="3" py="2" borderRadius="l2" bg="bg.muted">
      <Text flex="1" minW="40" overflowWrap="anywhere">
        {t('dismissedAs', { reason: DISMISSAL_NAMES[issue.dismissal] })} {issue.dismissalNote}
      </Text>
      {viewerCanEdit && (
        <Button bg="bg" onClick={() => void keep()}>
          {t('undismiss')}
        </Button>
      )}
    </HStack>
  );
}

/** Everything of the document below its title. */
export function WriteUp({ issueKey }: { issueKey: OpenIssue }): ReactNode {
  const issue = useFragment<WriteUp_issue$key>(issueFragment, issueKey);
  const values = useIssueValues(issue);
  const { fields } = useIssueSettings();
  const assets = <AffectedAssets issue={issueKey} count={issue.affectedAssetCount} />;
  const parts = [
    { order: 20, content: shownOf(fields, ...ASSET_FIELDS) && assets },
    { order: 40, content: shownOf(fields, 'requests') && <RequestList parentKey={issueKey} /> },
    { order: 45, content: <FieldSections issue={values} /> },
    { order: 50, content: <RelatedIssues issueKey={issue} /> },
    { order: 55, content: <LinkedPages nodeKey={issueKey} /> },
    { order: 60, content: <NodeNotes nodeKey={issue} nodeUuid={issue.uuid} /> },
    { order: 70, content: <NodeFiles nodeKey={issue} /> },
    ...sections.map(({ order, Component }) => ({
      order,
      content: <Component issueKey={issueKey} />,
    })),
  ];
  return (
    <>
      <Dismissal issue={issue} />
      <IssueDocument issueKey={issue} />
      {parts
        .toSorted((a, b) => a.order - b.order)
        .map(({ content }, index) => (
          <AsyncBoundary key={index} skeleton={null}>
            {content}
          </AsyncBoundary>
        ))}
    </>
  );
}
