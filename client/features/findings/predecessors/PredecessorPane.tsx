import { Box, Button, Heading, HStack, Link, Span, Stack, Text } from '@chakra-ui/react';
import { Link2, ListChecks, Repeat, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { Link as RouterLink, useNavigate } from 'react-router';
import { definePage, type PageProps } from '../../../app/definePage.tsx';
import { useProject } from '../../../app/project.ts';
import { useOnProjectChange } from '../../../app/projectChanges.ts';
import { refreshQuery } from '../../../relay/useQuery.ts';
import { formatDateTime, formatPlainDate } from '../../../ui/format.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { PageBody, Section, Toolbar } from '../../../ui/layout.tsx';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { Modal } from '../../../ui/Modal.tsx';
import { RiskBadge } from '../../../ui/RiskBadge.tsx';
import { DocumentSkeleton, NotFoundState } from '../../../ui/states.tsx';
import { useDialog, useLinkKeepingSearch } from '../../../ui/urlState.ts';
import { IssueChooser } from '../issues/IssueChooser.tsx';
import type {
  PredecessorPaneQuery,
  PredecessorPaneQuery$data,
} from './__generated__/PredecessorPaneQuery.graphql.ts';
import { CONCERNS, link, repeat } from './actions.ts';
import { t } from './messages.ts';
import { PairRow, PredecessorMark, reasonsText } from './parts.tsx';
import { VerdictForm } from './VerdictForm.tsx';

const MOST_ASSETS_SHOWN = 100;

const query = graphql`
  query PredecessorPaneQuery($projectUuid: UUID!, $uuid: UUID!) {
    project(uuid: $projectUuid) {
      predecessor(uuid: $uuid) {
        id
        name
        risk
        state
        note
        version
        firstReportedOn
        wasAccepted
        description
        impact
        recommendations
        assets
        judgedAt
        judge {
          name
        }
        original {
          uuid
          project {
            uuid
          }
        }
        successors {
          id
          uuid
          name
          status {
            displayName
          }
        }
        suggestions {
          reasons
          issue {
            id
            uuid
            name
          }
        }
      }
    }
  }
`;

type Predecessor = NonNullable<NonNullable<PredecessorPaneQuery$data['project']>['predecessor']>;

function Actions({ predecessor }: { predecessor: Predecessor }): ReactNode {
  const { path } = useProject();
  const navigate = useNavigate();
  const judging = useDialog('verdict');
  const linking = useDialog('linkIssue');
  const { id: predecessorId, state, successors } = predecessor;

  async function startDraft(): Promise<void> {
    const issue = (await repeat({ input: { predecessorId } }))?.issue;
    if (issue) await navigate(`${path}/issue/${issue.uuid}`);
  }

  async function linkTo({ id: issueId }: { id: string }): Promise<void> {
    if (await link({ input: { predecessorId, issueId } })) linking.close();
  }

  return (
    <>
      {state !== 'REPEATED' && (
        <>
          <Button title={t('repeatHint')} onClick={() => void startDraft()}>
            <Repeat />
            {t('repeat')}
          </Button>
          <Button onClick={() => judging.open()}>
            <ListChecks />
            {t('judge')}
          </Button>
        </>
      )}
      <Button onClick={() => linking.open()}>
        <Link2 />
        {t('linkIssue')}
      </Button>
      <Modal title={t('judgeTitle', { count: 1 })} isOpen={judging.isOpen} onClose={judging.close}>
        <VerdictForm
          predecessorIds={[predecessorId]}
          current={predecessor}
          onSaved={judging.close}
          onCancel={judging.close}
        />
      </Modal>
      <Modal title={t('linkIssue')} isOpen={linking.isOpen} onClose={linking.close}>
        <Box px="5" pb="5">
          <IssueChooser
            isMain
            exceptIds={successors.map(({ id }) => id)}
            onChoose={(issue) => void linkTo(issue)}
          />
        </Box>
      </Modal>
    </>
  );
}

function Standing({ predecessor }: { predecessor: Predecessor }): ReactNode {
  const { name, risk, state, note, judge, judgedAt, original } = predecessor;
  return (
    <Stack gap="2">
      <Heading as="h2" textStyle="xl" fontWeight="semibold" overflowWrap="anywhere">
        {name}
      </Heading>
      <HStack wrap="wrap" columnGap="4" color="fg.muted">
        <RiskBadge risk={risk} />
        <Span>{t('firstReportedOn', { date: formatPlainDate(predecessor.firstReportedOn) })}</Span>
        {predecessor.wasAccepted && <Span>{t('wasAccepted')}</Span>}
        {original && (
          <Link asChild color="accent.fg">
            <RouterLink to={`/project/${original.project.uuid}/issue/${original.uuid}`}>
              {t('openOriginal')}
            </RouterLink>
          </Link>
        )}
      </HStack>
      <HStack wrap="wrap" columnGap="4">
        <PredecessorMark state={state} />
        {judgedAt && state !== 'REPEATED' && (
          <Span color="fg.muted">
            {t('judgedBy', { name: judge?.name ?? '', time: formatDateTime(judgedAt) })}
          </Span>
        )}
      </HStack>
      {judgedAt && state !== 'REPEATED' && note && <Text whiteSpace="pre-wrap">{note}</Text>}
    </Stack>
  );
}

function PredecessorPane({ data, variables }: PageProps<PredecessorPaneQuery>): ReactNode {
  const { path, viewerCanEdit } = useProject();
  const navigate = useNavigate();
  const linkTo = useLinkKeepingSearch();
  useOnProjectChange(CONCERNS, () => refreshQuery(query, variables));
  const predecessor = data.project?.predecessor;
  if (!predecessor) return <NotFoundState />;

  const { id: predecessorId, successors, suggestions, assets } = predecessor;
  const renderPair = (
    { id, uuid, name }: { id: string; uuid: string; name: string },
    note: string,
    isLinked: boolean,
  ): ReactNode => (
    <PairRow
      key={id}
      input={{ predecessorId, issueId: id }}
      to={`${path}/issue/${uuid}`}
      {...{ name, note, isLinked }}
    />
  );
  return (
    <>
      <Toolbar>
        {viewerCanEdit && <Actions key={predecessorId} predecessor={predecessor} />}
        <Box ms="auto">
          <IconAction
            icon={X}
            label={t('close')}
            onClick={() => void navigate(linkTo(`${path}/earlier-findings`))}
          />
        </Box>
      </Toolbar>
      <PageBody gap="6">
        <Standing predecessor={predecessor} />
        {successors.length > 0 && (
          <Section title={t('repeatedBy')}>
            {successors.map((issue) => renderPair(issue, issue.status.displayName, true))}
          </Section>
        )}
        {suggestions.length > 0 && (
          <Section title={t('suggested')}>
            {suggestions.map(({ issue, reasons }) =>
              renderPair(issue, reasonsText(reasons), false),
            )}
          </Section>
        )}
        {assets.length > 0 && (
          <Section title={t('assets')} count={assets.length}>
            <HStack wrap="wrap" columnGap="5" rowGap="1" overflowWrap="anywhere">
              {assets.slice(0, MOST_ASSETS_SHOWN).map((asset) => (
                <Span key={asset} textStyle="mono" dir="ltr">
                  {asset}
                </Span>
              ))}
              {assets.length > MOST_ASSETS_SHOWN &&
                t('moreAssets', { count: assets.length - MOST_ASSETS_SHOWN })}
            </HStack>
          </Section>
        )}
        {(['description', 'impact', 'recommendations'] as const).map(
          (field) =>
            predecessor[field] && (
              <Section key={field} title={t(field)}>
                <Markdown text={predecessor[field]} />
              </Section>
            ),
        )}
      </PageBody>
    </>
  );
}

export const route = definePage<PredecessorPaneQuery>({
  query,
  variables: ({ param }) => ({ projectUuid: param('projectId'), uuid: param('predecessorId') }),
  component: PredecessorPane,
  skeleton: <DocumentSkeleton />,
});
