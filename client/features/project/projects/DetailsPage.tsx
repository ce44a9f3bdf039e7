import { Box, Button, HStack, Stack, Text } from '@chakra-ui/react';
import { ListPlus, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { Link, useNavigate } from 'react-router';
import {
  defineField,
  type FieldValues,
  valueOf,
} from '../../../../api/domain/fields/definition.ts';
import { languageNameOf } from '../../../../api/domain/languages.ts';
import { wordsOfKey } from '../../../../api/domain/wording.ts';
import { useProject } from '../../../app/project.ts';
import { useOnProjectChange } from '../../../app/projectChanges.ts';
import { definePage, type PageProps } from '../../../app/definePage.tsx';
import { runAction } from '../../../relay/useAction.ts';
import { refreshQuery } from '../../../relay/useQuery.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { FieldValue } from '../../../ui/fields/FieldValue.tsx';
import { FileLink } from '../../../ui/fields/FileControl.tsx';
import { useFieldDefinitions } from '../../../ui/fields/useFieldDefinitions.ts';
import { formatDateTime, formatPlainDate } from '../../../ui/format.ts';
import { IconAction } from '../../../ui/IconAction.tsx';
import { Page, PageBody, PageHeader, Property, Section } from '../../../ui/layout.tsx';
import { toast } from '../../../base/toast.ts';
import { Parts } from '../../../ui/Parts.tsx';
import type { DetailsPageDeleteMutation } from './__generated__/DetailsPageDeleteMutation.graphql.ts';
import type {
  DetailsPageQuery,
  DetailsPageQuery$data,
} from './__generated__/DetailsPageQuery.graphql.ts';
import type { DetailsPageRemoveFileMutation } from './__generated__/DetailsPageRemoveFileMutation.graphql.ts';
import { setArchived } from './archiveProject.ts';
import { exportRows } from './extensions.ts';
import { t } from './messages.ts';
import { ProjectFieldServices } from './ProjectFieldServices.tsx';

const query = graphql`
  query DetailsPageQuery($uuid: UUID!) {
    project(uuid: $uuid) {
      id
      name
      description
      startDate
      endDate
      createdAt
      archivedAt
      data
      language
      client {
        uuid
        name
      }
      viewerRole
      viewerCanArchive
      viewerCanExport
      viewerCanDelete
      retention {
        hold {
          reason
        }
      }
      group {
        path {
          name
        }
      }
      fields {
        ...useFieldDefinitions_fields
      }
      attachments {
        uuid
        filename
      }
      ...ProjectFieldServices_project
    }
  }
`;

const deleteMutation = graphql`
  mutation DetailsPageDeleteMutation($input: DeleteProjectInput!) {
    deleteProject(input: $input) {
      deletedId
      error {
        ...useAction_error
      }
    }
  }
`;

const removeFileMutation = graphql`
  mutation DetailsPageRemoveFileMutation($input: UpdateProjectInput!) {
    updateProject(input: $input) {
      project {
        ...ProjectFieldServices_project
      }
      error {
        ...useAction_error
      }
    }
  }
`;

interface PartProps {
  project: NonNullable<DetailsPageQuery$data['project']>;
}

/** Wider labels than a side column has room for. */
function Properties({ children }: { children: ReactNode }): ReactNode {
  return (
    <Box
      as="dl"
      display="grid"
      gridTemplateColumns="minmax(6rem, 1fr) minmax(0, 3fr)"
      columnGap="3"
    >
      {children}
    </Box>
  );
}

function CustomData({ project }: PartProps): ReactNode {
  const { path, viewerCanEdit, viewerCanManage } = useProject();
  const fields = useFieldDefinitions(project.fields);
  const data = project.data as FieldValues;
  const shown = fields.filter(({ hidden }) => !hidden);
  const leftOver = Object.keys(data).filter((name) => !fields.some((field) => field.name === name));
  const looseFiles = project.attachments.filter(
    ({ uuid }) => !Object.values(data).flat().includes(uuid),
  );

  async function removeFile(uuid: string, name: string): Promise<void> {
    if (!(await confirm({ title: t('deleteFileTitle', { name }), body: t('deleteFileBody') })))
      return;
    await runAction<DetailsPageRemoveFileMutation>(removeFileMutation, {
      input: { projectId: project.id, removeAttachmentIds: [uuid] },
    });
  }

  const manage = viewerCanManage && (
    <Button asChild size="xs" variant="ghost">
      <Link to={`${path}/fields`}>
        <ListPlus />
        {t('manageFields')}
      </Link>
    </Button>
  );
  return (
    <ProjectFieldServices project={project}>
      <Section title={t('customFields')} actions={manage}>
        {shown.length === 0 && <Text color="fg.muted">{t('noCustomFields')}</Text>}
        <Properties>
          {shown.map((field) => (
            <Property key={field.name} label={field.displayName}>
              <FieldValue field={field} value={valueOf(data, field.name)} />
            </Property>
          ))}
        </Properties>
      </Section>
      {leftOver.length > 0 && (
        <Section title={t('otherValues')}>
          <Properties>
            {leftOver.map((name) => {
              const holdsFiles = project.attachments.some(({ uuid }) =>
                [data[name]].flat().includes(uuid),
              );
              return (
                <Property key={name} label={wordsOfKey(name)}>
                  <FieldValue
                    field={defineField(name, holdsFiles ? 'FILE' : 'TEXT', name)}
                    value={data[name]}
                  />
                </Property>
              );
            })}
          </Properties>
        </Section>
      )}
      {looseFiles.length > 0 && (
        <Section title={t('otherFiles')}>
          {looseFiles.map(({ uuid, filename }) => (
            <HStack key={uuid} minH="row">
              <FileLink uuid={uuid} />
              {viewerCanEdit && (
                <IconAction
                  icon={Trash2}
                  size="xs"
                  label={t('deleteFile', { name: filename })}
                  onClick={() => void removeFile(uuid, filename)}
                />
              )}
            </HStack>
          ))}
        </Section>
      )}
    </ProjectFieldServices>
  );
}

function Closing({
  project: { id, name, archivedAt, viewerCanArchive, viewerCanExport, viewerCanDelete, retention },
}: PartProps): ReactNode {
  const navigate = useNavigate();

  async function remove(): Promise<void> {
    if (!(await confirm({ title: t('deleteTitle', { name }), body: t('deleteBody') }))) return;
    if (!(await runAction<DetailsPageDeleteMutation>(deleteMutation, { input: { projectId: id } })))
      return;
    toast.success(t('deleted', { name }));
    await navigate('/project/projects');
  }

  if (!viewerCanArchive && !viewerCanDelete) return null;
  return (
    <Section title={t('closing')}>
      <Stack gap="0" borderWidth="1px" borderRadius="l3" divideY="1px">
        {viewerCanExport && <Parts of={exportRows} props={{}} />}
        {viewerCanArchive && (
          <HStack justify="space-between" p="3" gap="4">
            <Text color="fg.muted">{t(archivedAt ? 'restoreHint' : 'archiveHint')}</Text>
            <Button onClick={() => setArchived(id, !archivedAt)}>
              {t(archivedAt ? 'restoreProject' : 'archiveProject')}
            </Button>
          </HStack>
        )}
        {viewerCanDelete && (
          <HStack justify="space-between" p="3" gap="4">
            <Text color="fg.muted">
              {retention.hold ? t('heldHint', retention.hold) : t('deleteHint')}
            </Text>
            <Button
              color="fg.error"
              disabled={Boolean(retention.hold)}
              onClick={() => void remove()}
            >
              {t('deleteProject')}
            </Button>
          </HStack>
        )}
      </Stack>
    </Section>
  );
}

function DetailsPage({ data: { project }, variables }: PageProps<DetailsPageQuery>): ReactNode {
  const { path, viewerCanEdit } = useProject();
  useOnProjectChange(['PROJECT', 'MEMBER', 'RETENTION'], () => refreshQuery(query, variables));
  if (!project) return null;
  const groupNames = project.group.path.slice(1).map(({ name }) => name);
  const edit = viewerCanEdit && (
    <Button asChild variant="solid">
      <Link to={`${path}/edit`}>
        <Pencil />
        {t('edit')}
      </Link>
    </Button>
  );
  return (
    <Page title={t('details')}>
      <PageHeader title={t('details')} actions={edit} />
      <PageBody>
        <Section title={t('overview')}>
          <Properties>
            <Property label={t('name')}>{project.name}</Property>
            {project.description && (
              <Property label={t('description')}>
                <Text py="1.5" whiteSpace="pre-wrap">
                  {project.description}
                </Text>
              </Property>
            )}
            {project.client && (
              <Property label={t('client')}>
                <Box asChild color="accent.fg" textDecoration="underline">
                  <Link to={`/clients/${project.client.uuid}`}>{project.client.name}</Link>
                </Box>
              </Property>
            )}
            <Property label={t('language')}>{languageNameOf(project.language)}</Property>
            {groupNames.length > 0 && (
              <Property label={t('group')}>{groupNames.join(' / ')}</Property>
            )}
            <Property label={t('startDate')}>{formatPlainDate(project.startDate)}</Property>
            <Property label={t('endDate')}>{formatPlainDate(project.endDate)}</Property>
            <Property label={t('createdAt')}>{formatDateTime(project.createdAt)}</Property>
            {project.viewerRole && (
              <Property label={t('membership')}>{t(project.viewerRole)}</Property>
            )}
          </Properties>
        </Section>
        <CustomData project={project} />
        <Closing project={project} />
      </PageBody>
    </Page>
  );
}

export const route = definePage<DetailsPageQuery>({
  query,
  variables: ({ param }) => ({ uuid: param('projectId') }),
  component: DetailsPage,
});
