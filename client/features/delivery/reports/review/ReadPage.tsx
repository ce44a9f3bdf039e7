import { Box, Text } from '@chakra-ui/react';
import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from 'relay-runtime';
import { definePage, type PageProps } from '../../../../app/definePage.tsx';
import { useOnProjectChange } from '../../../../app/projectChanges.ts';
import { nodesOf, usePagedList } from '../../../../relay/usePagedList.ts';
import { Toolbar } from '../../../../ui/layout.tsx';
import { EmptyState, NotFoundState } from '../../../../ui/states.tsx';
import { LoadMore } from '../../../../ui/table/LoadMore.tsx';
import { WithIssueSettings } from '../../../findings/issues/WithIssueSettings.tsx';
import type { ReadPage_project$key } from './__generated__/ReadPage_project.graphql.ts';
import type { ReadPageQuery } from './__generated__/ReadPageQuery.graphql.ts';
import { t } from './messages.ts';
import { ReadFinding } from './ReadFinding.tsx';
import type { PartProps } from './ReadPart.tsx';
import { ReadSection } from './ReadSection.tsx';
import { ReviewRules } from './ReviewRules.tsx';
import { useReading } from './useReading.ts';
import { WRITE_UP_SOURCES } from './useReview.ts';

const fragment = graphql`
  fragment ReadPage_project on Project
  @refetchable(queryName: "ReadPagePagingQuery")
  @argumentDefinitions(count: { type: "Int", defaultValue: 20 }, cursor: { type: "String" }) {
    reportSettings {
      chapters {
        chapter
        isShown
      }
    }
    reportSections {
      uuid
      kind
      review {
        state
      }
      text {
        markdown
      }
      ...ReadSection_section
    }

    reportFindings(first: $count, after: $cursor, filter: { isIncluded: true })
      @connection(key: "ReadPage_reportFindings") {
      edges {
        node {
          issue {
            uuid
            review {
              state
            }
            ...ReadFinding_issue
          }
        }
      }
    }
    ...ReviewRules_project
  }
`;

function Reader({ projectKey }: { projectKey: ReadPage_project$key }): ReactNode {
  const { data, paging, refresh } = usePagedList<ReadPage_project$key>(fragment, projectKey);
  useOnProjectChange([...WRITE_UP_SOURCES, 'REPORT', 'REPORT_SECTION'], refresh);
  const issues = nodesOf(data.reportFindings).map(({ issue }) => issue);
  const { chapters } = data.reportSettings;
  const sectionsOf = (some: typeof chapters): typeof data.reportSections =>
    some.flatMap(({ chapter, isShown }) =>
      data.reportSections.filter(
        ({ kind }) => isShown && chapter === (kind === 'CUSTOM' ? 'SECTIONS' : kind),
      ),
    );
  const findingsAt = chapters.findIndex(({ chapter }) => chapter === 'FINDINGS');
  const before = sectionsOf(chapters.slice(0, findingsAt));
  const after = sectionsOf(chapters.slice(findingsAt));
  const written = [...before, ...after].filter(({ text }) => text.markdown.trim());
  const parts = [...before, ...issues, ...after];
  const { scroller, currentUuid, goTo, enter, followScroll } = useReading(
    parts.map(({ uuid }) => uuid),
  );
  const propsOf = (uuid: string): PartProps => ({
    isCurrent: uuid === currentUuid,
    onApproved: () => goTo(1),
  });
  const sections = (some: typeof before): ReactNode =>
    some.map((section) => (
      <ReadSection key={section.uuid} sectionKey={section} {...propsOf(section.uuid)} />
    ));
  const approved = [...written, ...issues].filter(
    ({ review }) => review.state === 'APPROVED',
  ).length;

  return (
    <>
      <Toolbar gap="3">
        <Text fontWeight="medium" role="status">
          {t(paging.hasNext ? 'progressSoFar' : 'progress', {
            approved,
            count: written.length + issues.length,
          })}
        </Text>
        <Text hideBelow="lg" textStyle="xs" color="fg.muted">
          {t('keysHint')}
        </Text>
        <ReviewRules projectKey={data} />
      </Toolbar>
      {parts.length === 0 ? (
        <EmptyState icon={BookOpen} title={t('emptyReport')} description={t('emptyReportHint')} />
      ) : (
        <Box
          ref={scroller}
          data-reader
          flex="1"
          minH="0"
          overflowY="auto"
          position="relative"
          tabIndex={0}
          onScroll={followScroll}
          onPointerDown={({ target }) => enter(target)}
          onFocus={({ target }) => enter(target)}
        >
          {/* The room below lets the last part reach the top. */}
          <Box maxW="5xl" mx="auto" pe={{ base: '4', md: '8' }} pb="calc(100vh - 15rem)">
            {sections(before)}
            {issues.map((issue) => (
              <ReadFinding key={issue.uuid} issueKey={issue} {...propsOf(issue.uuid)} />
            ))}
            <LoadMore paging={paging} loadedCount={issues.length} />
            {sections(after)}
          </Box>
        </Box>
      )}
    </>
  );
}

function ReadPage({ data: { project } }: PageProps<ReadPageQuery>): ReactNode {
  if (!project) return <NotFoundState />;
  return (
    <WithIssueSettings projectKey={project}>
      <Reader projectKey={project} />
    </WithIssueSettings>
  );
}

export const route = definePage<ReadPageQuery>({
  query: graphql`
    query ReadPageQuery($uuid: UUID!) {
      project(uuid: $uuid) {
        ...WithIssueSettings_project
        ...ReadPage_project
      }
    }
  `,
  variables: ({ param }) => ({ uuid: param('projectId') }),
  component: ReadPage,
});
