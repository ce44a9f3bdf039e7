import { Badge, Button, Highlight, HStack, Link, Span, Stack, Text } from '@chakra-ui/react';
import { CopyPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql, useFragment } from 'react-relay/hooks';
import { Link as RouterLink } from 'react-router';
import { RiskBadge } from '../../../ui/RiskBadge.tsx';
import { Time } from '../../../ui/Time.tsx';
import { useLinkKeepingSearch } from '../../../ui/urlState.ts';
import type { HitRow_hit$key } from './__generated__/HitRow_hit.graphql.ts';
import { t } from './messages.ts';

const fragment = graphql`
  fragment HitRow_hit on TextHit {
    kind
    title
    excerpt
    createdAt
    path
    issue {
      id
      risk
    }
    project {
      uuid
      name
      archivedAt
    }
  }
`;

const MARK = { bg: 'accent.muted', color: 'fg', borderRadius: 'xs', whiteSpace: 'normal' };

interface HitRowProps {
  hitKey: HitRow_hit$key;
  words: string[];
  onUse: (issueId: string) => void;
}

export function HitRow({ hitKey, words, onUse }: HitRowProps): ReactNode {
  const { kind, title, excerpt, createdAt, path, issue, project } = useFragment(fragment, hitKey);
  const linkTo = useLinkKeepingSearch();
  const finding = kind === 'ISSUE' ? issue : null;
  const marked = (text: string): ReactNode => (
    <Highlight query={words} ignoreCase matchAll styles={MARK}>
      {text}
    </Highlight>
  );

  return (
    <Stack as="li" py="3" gap="1" overflowWrap="anywhere">
      <HStack wrap="wrap">
        {finding && <RiskBadge risk={finding.risk} />}
        <Link asChild display="inline" flex="1" minW="48" color="fg" fontWeight="medium">
          <RouterLink to={path}>{marked(title)}</RouterLink>
        </Link>
        {finding && (
          <Button size="xs" onClick={() => onUse(finding.id)}>
            <CopyPlus />
            {t('use')}
          </Button>
        )}
      </HStack>
      {excerpt && (
        <Text dir="auto" color="fg.muted" lineClamp={{ base: 4, md: 2 }}>
          {marked(excerpt)}
        </Text>
      )}
      <HStack wrap="wrap" rowGap="0" textStyle="xs" color="fg.muted">
        <Span>{t(`one_${kind}`)}</Span>·
        <Link asChild color="inherit" title={t('onlyProject', { name: project.name })}>
          <RouterLink to={linkTo('/search', { project: project.uuid })}>{project.name}</RouterLink>
        </Link>
        {project.archivedAt && <Badge>{t('isArchived')}</Badge>}·<Time value={createdAt} />
      </HStack>
    </Stack>
  );
}
