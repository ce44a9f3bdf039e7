import { Link as ChakraLink, Heading, HStack, Span, Stack } from '@chakra-ui/react';
import { type ReactNode, useRef } from 'react';
import { useFragment } from 'react-relay';
import { Link } from 'react-router';
import { graphql } from 'relay-runtime';
import { isEmptyValue } from '../../../../../api/domain/fields/values.ts';
import { isCustomValueField } from '../../../../../api/domain/issue-fields.ts';
import { valueOf } from '../../../../../api/domain/fields/definition.ts';
import { useProject } from '../../../../app/project.ts';
import { FieldValue } from '../../../../ui/fields/FieldValue.tsx';
import { Property, PropertyList } from '../../../../ui/layout.tsx';
import { RiskBadge } from '../../../../ui/RiskBadge.tsx';
import { IssueDocument } from '../../../findings/issues/pane/IssueDocument.tsx';
import { IssueFieldComments } from '../../../findings/issues/pane/IssueFieldComments.tsx';
import { Reference } from '../../../findings/issues/Reference.tsx';
import { ASSET_FIELDS, shownOf, useIssueSettings } from '../../../findings/issues/settings.ts';
import { useIssueValues } from '../../../findings/issues/useIssueValues.ts';
import { Comments } from '../../../project/comments/Comments.tsx';
import type { FieldCommentsHandle } from '../../../project/comments/FieldComments.tsx';
import type {
  ReadFinding_issue$data,
  ReadFinding_issue$key,
} from './__generated__/ReadFinding_issue.graphql.ts';
import { t } from './messages.ts';
import { type PartProps, ReadPart } from './ReadPart.tsx';
import { ReadProof } from './ReadProof.tsx';
import { ReviewControls } from './ReviewControls.tsx';
import { useReview } from './useReview.ts';

const fragment = graphql`
  fragment ReadFinding_issue on Issue {
    id
    uuid
    name
    reference
    risk
    cvssScore
    affectedAssetCount
    affectedAssets(first: 50) {
      nodes {
        label
        hostname
        remark
      }
    }
    review {
      ...useReview_review
    }
    ...useIssueValues_issue
    ...IssueDocument_issue
    ...ReadProof_issue
    ...Comments_node
  }
`;

const PRINTED = ['cvssVector', 'weaknessType', 'cves', 'references'];

function asPrinted({
  label,
  hostname,
  remark,
}: ReadFinding_issue$data['affectedAssets']['nodes'][number]): string {
  const name = hostname && !label.includes(hostname) && `(${hostname})`;
  return [label, name, remark && `– ${remark}`].filter(Boolean).join(' ');
}

export function ReadFinding({
  issueKey,
  ...part
}: PartProps & { issueKey: ReadFinding_issue$key }): ReactNode {
  const issue = useFragment(fragment, issueKey);
  const { uuid, name, affectedAssets } = issue;
  const review = useReview(issue.id, issue.review);
  const { values } = useIssueValues(issue);
  const path = `${useProject().path}/issue/${uuid}`;
  const { fields } = useIssueSettings();
  const fieldComments = useRef<FieldCommentsHandle>(null);
  const facts = fields.filter(
    (field) =>
      !field.hidden &&
      (PRINTED.includes(field.name) || isCustomValueField(field)) &&
      !isEmptyValue(valueOf(values, field.name)),
  );
  const moreAssets = issue.affectedAssetCount - affectedAssets.nodes.length;

  return (
    <ReadPart {...{ uuid, name, review, ...part }}>
      <Comments nodeKey={issue} nodeUuid={uuid} keepsMargin>
        <HStack wrap="wrap" position="sticky" top="0" zIndex="4" py="1.5" bg="bg">
          <Reference value={issue.reference} />
          <Heading as="h2" textStyle="lg" fontWeight="semibold" overflowWrap="anywhere">
            <Link to={path} title={t('openIssue')}>
              {name}
            </Link>
          </Heading>
          <RiskBadge risk={issue.risk} />
          <Span me="auto" color="fg.muted">
            {issue.cvssScore?.toFixed(1)}
          </Span>
          <ReviewControls review={review} />
        </HStack>
        <Stack gap="5">
          <IssueFieldComments ref={fieldComments}>
            <PropertyList>
              {shownOf(fields, ...ASSET_FIELDS) && affectedAssets.nodes.length > 0 && (
                <Property label={t('assets')}>
                  <Span textStyle="mono">
                    {[...new Set(affectedAssets.nodes.map(asPrinted))].join(', ')}
                  </Span>
                  {moreAssets > 0 && (
                    <ChakraLink asChild color="accent.fg" fontWeight="medium">
                      <Link to={path}>{t('moreAssets', { count: moreAssets })}</Link>
                    </ChakraLink>
                  )}
                </Property>
              )}
              {facts.map((field) => (
                <Property key={field.name} label={field.displayName}>
                  <FieldValue field={field} value={valueOf(values, field.name)} />
                </Property>
              ))}
            </PropertyList>
          </IssueFieldComments>
          <IssueDocument issueKey={issue} />
          <ReadProof
            issueKey={issue}
            path={path}
            onComment={(field) => fieldComments.current?.begin(field)}
          />
        </Stack>
      </Comments>
    </ReadPart>
  );
}
