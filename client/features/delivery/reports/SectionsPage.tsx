import { Button, Text } from '@chakra-ui/react';
import { Pencil, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { graphql, useFragment } from 'react-relay/hooks';
import { useProject } from '../../../app/project.ts';
import { useOnProjectChange } from '../../../app/projectChanges.ts';
import { definePage, type PageProps } from '../../../app/definePage.tsx';
import { refreshQuery } from '../../../relay/useQuery.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { PageBody, Section } from '../../../ui/layout.tsx';
import { useDialog } from '../../../ui/urlState.ts';
import type { SectionsPage_project$key } from './__generated__/SectionsPage_project.graphql.ts';
import type { SectionsPageQuery } from './__generated__/SectionsPageQuery.graphql.ts';
import { t } from './messages.ts';
import { SectionText } from './SectionText.tsx';
import { SectionTitleDialog } from './SectionTitleDialog.tsx';
import { useSectionActions } from './useSectionActions.ts';

const query = graphql`
  query SectionsPageQuery($uuid: UUID!) {
    project(uuid: $uuid) {
      ...SectionsPage_project
    }
  }
`;

const projectFragment = graphql`
  fragment SectionsPage_project on Project {
    reportSections {
      id
      kind
      title
      ...SectionText_section
    }
  }
`;

function SectionsPage({ data, variables }: PageProps<SectionsPageQuery>): ReactNode {
  const project = useProject();
  const sections =
    useFragment<SectionsPage_project$key>(projectFragment, data.project)?.reportSections ?? [];
  const own = sections.filter(({ kind }) => kind === 'CUSTOM');
  const titleDialog = useDialog('section');
  const { create } = useSectionActions();
  // A section that this person has just added opens in the editor.
  const [openedId, setOpenedId] = useState<string>();
  useOnProjectChange(['PROJECT', 'ISSUE_SCHEMA', 'REPORT_SECTION'], () =>
    refreshQuery(query, variables),
  );

  function fixedSection(kind: 'SUMMARY' | 'SCOPE' | 'METHOD' | 'CONCLUSION'): ReactNode {
    const section = sections.find((candidate) => candidate.kind === kind);
    if (section) {
      const isNew = section.id === openedId;
      return <SectionText key={`${section.id} ${isNew}`} sectionKey={section} startsOpen={isNew} />;
    }
    async function start(): Promise<void> {
      setOpenedId((await create({ input: { projectId: project.id, kind } }))?.section?.id);
    }
    const edit = (
      <IconAction
        size="xs"
        icon={Pencil}
        label={t('editSection', { title: t(kind) })}
        onClick={() => void start()}
      />
    );
    return (
      <Section title={t(kind)} actions={project.viewerCanEdit && edit}>
        <Text color="fg.subtle">{t(`hint${kind}`)}</Text>
      </Section>
    );
  }

  return (
    <PageBody>
      {fixedSection('SUMMARY')}
      {fixedSection('SCOPE')}
      {fixedSection('METHOD')}
      {own.map((section, index) => (
        <SectionText
          key={`${section.id} ${section.id === openedId}`}
          sectionKey={section}
          startsOpen={section.id === openedId}
          place={{ number: index + 1, last: own.length }}
        />
      ))}
      {project.viewerCanEdit && (
        <Button alignSelf="start" onClick={() => titleDialog.open()}>
          <Plus />
          {t('addSection')}
        </Button>
      )}
      {fixedSection('CONCLUSION')}
      <SectionTitleDialog
        section={own.find(({ id }) => id === titleDialog.subject)}
        onCreated={setOpenedId}
      />
    </PageBody>
  );
}

export const route = definePage<SectionsPageQuery>({
  query,
  variables: ({ param }) => ({ uuid: param('projectId') }),
  component: SectionsPage,
});
