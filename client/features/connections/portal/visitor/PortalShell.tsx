import {
  Box,
  Button,
  Link as ChakraLink,
  Flex,
  HStack,
  Image,
  Span,
  Stack,
} from '@chakra-ui/react';
import { type ReactNode, useEffect } from 'react';
import { Link, NavLink, Outlet } from 'react-router';
import { graphql } from 'relay-runtime';
import { definePage, type PageProps } from '../../../../app/definePage.tsx';
import { logOut } from '../../../../app/shell/logOut.ts';
import { PasswordChangeDialog } from '../../../../app/shell/PasswordChangeDialog.tsx';
import { ViewerContext } from '../../../../app/viewer.ts';
import { isToasterWanted } from '../../../../base/toast.ts';
import { redirectToSignIn } from '../../../../relay/session.ts';
import { useQuery } from '../../../../relay/useQuery.ts';
import { AsyncBoundary } from '../../../../ui/AsyncBoundary.tsx';
import { ConfirmHost } from '../../../../ui/confirm.tsx';
import { LeaveGuard } from '../../../../ui/drafts/LeaveGuard.tsx';
import { Notice } from '../../../../ui/Notice.tsx';
import { useSearchParam } from '../../../../ui/urlState.ts';
import { t } from '../messages.ts';
import { PortalLanguage, usePortalWords } from '../words.ts';
import type { PortalShellFrameQuery } from './__generated__/PortalShellFrameQuery.graphql.ts';
import type { PortalShellQuery } from './__generated__/PortalShellQuery.graphql.ts';
import { usePortalLink } from './usePortalLink.ts';

export const frameQuery = graphql`
  query PortalShellFrameQuery($preview: String) {
    portal(preview: $preview) {
      needsMfa
      branding {
        company
        color
        logoUrl
      }
      projects {
        language
      }
    }
  }
`;

/** Where black and white contrast equally with a colour. */
const MIDDLE_LUMINANCE = 0.179;

function textColorOn(color: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map(
    (at) => ((parseInt(color.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > MIDDLE_LUMINANCE ? '#000000' : '#ffffff';
}

/** On the root, so that menus and dialogs get the firm's colour and the client's language too. */
function useBrand(color: string, language: string): void {
  useEffect(() => {
    const root = document.documentElement;
    const properties = {
      '--chakra-colors-accent-solid': color,
      '--chakra-colors-accent-contrast': textColorOn(color),
    };
    const earlier = root.lang;
    root.lang = language;
    for (const [name, value] of Object.entries(properties)) root.style.setProperty(name, value);
    return () => {
      root.lang = earlier;
      for (const name of Object.keys(properties)) root.style.removeProperty(name);
    };
  }, [color, language]);
}

type Portal = PortalShellFrameQuery['response']['portal'];

function Frame({
  portal: { branding, needsMfa },
  preview,
}: {
  portal: Portal;
  preview: string | null;
}): ReactNode {
  const { words, language } = usePortalWords();
  const linkTo = usePortalLink();
  useBrand(branding.color, language);
  const name = branding.company ?? words.portal;
  const pages = (['overview', 'findings', 'reports', 'account'] as const).filter(
    (page) => page !== 'account' || !preview,
  );
  const column = { width: 'full', maxW: '5xl', mx: 'auto', px: { base: '4', md: '6' } };

  return (
    <Flex direction="column" minH="100dvh" bg="bg.subtle" textStyle="md">
      <title>{name}</title>
      {preview && (
        <HStack
          as="aside"
          wrap="wrap"
          justify="center"
          px="4"
          py="1.5"
          bg="bg.warning"
          color="fg.warning"
          textStyle="sm"
          lang="en"
        >
          {t('previewing')}
          <ChakraLink
            href={`/project/${encodeURIComponent(preview.split('.')[0] ?? '')}/portal`}
            color="inherit"
            textDecoration="underline"
          >
            {t('backToProject')}
          </ChakraLink>
        </HStack>
      )}
      <Box as="header" bg="accent.solid" color="accent.contrast">
        <HStack {...column} wrap="wrap" pt="3" columnGap="6" rowGap="1">
          <HStack flex="1" minW="0" pb={{ md: '3' }} gap="3">
            {branding.logoUrl && (
              <Image
                src={branding.logoUrl}
                alt=""
                height="8"
                maxW="32"
                objectFit="contain"
                p="1"
                bg="white"
                borderRadius="l1"
              />
            )}
            <Span fontWeight="semibold" textStyle="lg" truncate>
              {name}
            </Span>
          </HStack>
          <HStack
            as="nav"
            aria-label={words.portal}
            order={{ base: 1, md: 0 }}
            width={{ base: 'full', md: 'auto' }}
            alignSelf="end"
            gap={{ base: '4', md: '5' }}
            overflowX="auto"
          >
            {pages.map((page) => (
              <Box
                key={page}
                asChild
                flex="none"
                py="3"
                borderBottomWidth="3px"
                borderColor="transparent"
                _currentPage={{ borderColor: 'currentColor', fontWeight: 'semibold' }}
              >
                <NavLink
                  to={linkTo(page === 'overview' ? '/portal' : `/portal/${page}`)}
                  end={page === 'overview'}
                >
                  {words[page]}
                </NavLink>
              </Box>
            ))}
          </HStack>
          {!preview && (
            <Button
              mb={{ md: '1.5' }}
              textStyle="md"
              fontWeight="normal"
              variant="plain"
              color="inherit"
              px="0"
              onClick={() => void logOut()}
            >
              {words.signOut}
            </Button>
          )}
        </HStack>
      </Box>
      <Stack as="main" {...column} flex="1" py="6" gap="6">
        {needsMfa && (
          <Notice kind="warning">
            <Link to="/portal/account" style={{ textDecoration: 'underline' }}>
              {words.needsMfa}
            </Link>
          </Notice>
        )}
        <Outlet />
      </Stack>
    </Flex>
  );
}

function InLanguage({ preview }: { preview: string | null }): ReactNode {
  const { portal } = useQuery<PortalShellFrameQuery>(frameQuery, { preview });
  return (
    <PortalLanguage value={portal.projects[0]?.language ?? 'en'}>
      <Frame {...{ portal, preview }} />
    </PortalLanguage>
  );
}

function PortalShell({ data: { viewer } }: PageProps<PortalShellQuery>): ReactNode {
  const [preview] = useSearchParam('preview');
  useEffect(() => (viewer ? isToasterWanted.set(true) : redirectToSignIn()), [viewer]);
  if (!viewer) return null;
  if (viewer.passwordChangeRequired) return <PasswordChangeDialog />;
  return (
    <ViewerContext value={viewer}>
      <AsyncBoundary skeleton={null}>
        <InLanguage preview={preview} />
      </AsyncBoundary>
      <ConfirmHost />
      <LeaveGuard />
    </ViewerContext>
  );
}

export const route = definePage<PortalShellQuery>({
  query: graphql`
    query PortalShellQuery {
      viewer {
        passwordChangeRequired
        ...viewer_user
      }
    }
  `,
  component: PortalShell,
  skeleton: null,
});
