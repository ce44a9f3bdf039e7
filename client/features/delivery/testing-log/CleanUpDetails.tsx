import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { useProject } from '../../../app/project.ts';
import { useQuery } from '../../../relay/useQuery.ts';
import { Property, PropertyList } from '../../../ui/layout.tsx';
import { ModalBody } from '../../../ui/Modal.tsx';
import type { CleanUpDetailsQuery } from './__generated__/CleanUpDetailsQuery.graphql.ts';
import { CleanUpForm } from './CleanUpForm.tsx';
import { t } from './messages.ts';

const query = graphql`
  query CleanUpDetailsQuery($projectUuid: UUID!, $uuid: UUID!) {
    project(uuid: $projectUuid) {
      cleanUpItem(uuid: $uuid) {
        id
        version
        kind
        name
        place
        remark
      }
    }
  }
`;

export function CleanUpDetails({ uuid, onDone }: { uuid: string; onDone: () => void }): ReactNode {
  const { uuid: projectUuid, viewerCanEdit } = useProject();
  const item = useQuery<CleanUpDetailsQuery>(query, { projectUuid, uuid }).project?.cleanUpItem;
  if (!item) return <ModalBody pb="6">{t('itemGone')}</ModalBody>;
  if (viewerCanEdit) return <CleanUpForm item={item} onDone={onDone} />;

  const texts = {
    name: item.name,
    kind: t(item.kind),
    place: item.place,
    howToRemove: item.remark,
  };
  return (
    <ModalBody pb="6">
      <PropertyList>
        {(['name', 'kind', 'place', 'howToRemove'] as const).map((name) => (
          <Property key={name} label={t(name)}>
            <Span whiteSpace="pre-wrap">{texts[name]}</Span>
          </Property>
        ))}
      </PropertyList>
    </ModalBody>
  );
}
