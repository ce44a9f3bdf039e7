import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { definePage, type PageProps } from '../../../app/definePage.tsx';
import { useOnProjectChange } from '../../../app/projectChanges.ts';
import { refreshQuery } from '../../../relay/useQuery.ts';
import { Page, PageBody, PageHeader } from '../../../ui/layout.tsx';
import type { RetentionPageQuery } from './__generated__/RetentionPageQuery.graphql.ts';
import { HoldSection } from './HoldSection.tsx';
import { t } from './messages.ts';
import { ScheduleSection } from './ScheduleSection.tsx';

const query = graphql`
  query RetentionPageQuery($uuid: UUID!) {
    project(uuid: $uuid) {
      ...RetentionPage_project @relay(mask: false)
    }
  }
`;

/* eslint-disable relay/must-colocate-fragment-spreads -- Every change brings this back, and the banner follows it. */
void graphql`
  fragment RetentionPage_project on Project {
    ...ScheduleSection_project
    ...HoldSection_project
    ...RetentionBanner_project
  }
`;

function RetentionPage({ data: { project }, variables }: PageProps<RetentionPageQuery>): ReactNode {
  useOnProjectChange(['RETENTION', 'PROJECT', 'CREDENTIAL', 'IMPORT'], () =>
    refreshQuery(query, variables),
  );
  if (!project) return null;
  return (
    <Page title={t('retention')}>
      <PageHeader title={t('retention')} />
      <PageBody>
        <ScheduleSection projectKey={project} />
        <HoldSection projectKey={project} />
      </PageBody>
    </Page>
  );
}

export const route = definePage<RetentionPageQuery>({
  query,
  variables: ({ param }) => ({ uuid: param('projectId') }),
  component: RetentionPage,
});
