import { Link as ChakraLink, Span, Stack } from '@chakra-ui/react';
import { MessageSquarePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFragment } from 'react-relay';
import { Link } from 'react-router';
import { graphql } from 'relay-runtime';
import { useProject } from '../../../../app/project.ts';
import { announceChange } from '../../../../app/projectChanges.ts';
import { IconAction } from '../../../../ui/IconAction.tsx';
import { Section } from '../../../../ui/layout.tsx';
import { Markdown } from '../../../../ui/markdown/Markdown.tsx';
import { ASSET_FIELDS, shownOf, useIssueSettings } from '../../../findings/issues/settings.ts';
import { RequestItem } from '../../../inventory/requests/RequestItem.tsx';
import type { ReadProof_issue$key } from './__generated__/ReadProof_issue.graphql.ts';
import { t } from './messages.ts';

const fragment = graphql`
  fragment ReadProof_issue on Issue {
    id
    affectedAssetCount
    affectedAssets(first: 50) {
      nodes {
        label
        reportedEvidence
      }
    }
    httpRequests {
      id
      ...RequestItem_pair
    }
  }
`;

interface ReadProofProps {
  issueKey: ReadProof_issue$key;
  /** Of the issue's own page. */
  path: string;
  onComment: (field: string) => void;
}

/** The evidence and the requests, as a report prints them: each distinct text once. */
export function ReadProof({ issueKey, path, onComment }: ReadProofProps): ReactNode {
  const { id, affectedAssetCount, affectedAssets, httpRequests } = useFragment(fragment, issueKey);
  const { fields } = useIssueSettings();
  const { viewerCanChat } = useProject();
  const assetField = shownOf(fields, ...ASSET_FIELDS);
  const commentButton = (field: string, name: string): ReactNode =>
    viewerCanChat && (
      <IconAction
        size="xs"
        color="fg.muted"
        icon={MessageSquarePlus}
        label={t('commentOn', { name })}
        data-review="comment"
        onClick={() => onComment(field)}
      />
    );
  const texts = Map.groupBy(
    affectedAssets.nodes.filter(({ reportedEvidence }) => reportedEvidence?.trim()),
    ({ reportedEvidence }) => reportedEvidence ?? '',
  );
  const hasMore = affectedAssetCount > affectedAssets.nodes.length;

  return (
    <>
      {assetField && texts.size > 0 && (
        <Section title={t('evidence')} actions={commentButton(assetField.name, t('evidence'))}>
          <Stack gap="3">
            {[...texts].map(([text, group]) => {
              const assets = [...new Set(group.map(({ label }) => label))].join(', ');
              return (
                <Stack key={text} role="group" aria-label={t('evidenceOf', { assets })} gap="1">
                  <Span textStyle="mono" color="fg.muted" overflowWrap="anywhere">
                    {assets}
                  </Span>
                  <Markdown text={text} tabIndex={0} maxH="96" overflowY="auto" fontSize="sm" />
                </Stack>
              );
            })}
            {hasMore && (
              <ChakraLink asChild color="accent.fg" fontWeight="medium">
                <Link to={path}>{t('moreEvidence')}</Link>
              </ChakraLink>
            )}
          </Stack>
        </Section>
      )}
      {shownOf(fields, 'requests') && httpRequests.length > 0 && (
        <Section title={t('requests')} actions={commentButton('requests', t('requests'))}>
          <Stack gap="1.5">
            {httpRequests.map((pair, index) => (
              <RequestItem
                key={pair.id}
                pairKey={pair}
                parentId={id}
                number={index + 1}
                startsOpen
                onChanged={() => announceChange({ entityType: 'REQUEST' })}
              />
            ))}
          </Stack>
        </Section>
      )}
    </>
  );
}
