import { Box, Button, Grid, HStack, Stack, Text } from '@chakra-ui/react';
import { type ReactNode, useCallback } from 'react';
import { graphql } from 'relay-runtime';
import { definePage, type PageProps } from '../../../../app/definePage.tsx';
import { runAction } from '../../../../relay/useAction.ts';
import { usePolling } from '../../../../relay/usePolling.ts';
import { refreshQuery } from '../../../../relay/useQuery.ts';
import { FileAddress } from '../../../../ui/markdown/imageEditing.ts';
import { Markdown } from '../../../../ui/markdown/Markdown.tsx';
import { ResponseLine } from '../ResponseLine.tsx';
import { PortalLanguage, usePortalWords } from '../words.ts';
import type { PortalFindingPageMutation } from './__generated__/PortalFindingPageMutation.graphql.ts';
import type { PortalFindingPageQuery } from './__generated__/PortalFindingPageQuery.graphql.ts';
import { Ask } from './Ask.tsx';
import { Card, Due, Risk, State, Title } from './parts.tsx';
import { Respond } from './Respond.tsx';
import { usePortalLink } from './usePortalLink.ts';
import { PortalWriteUp } from './PortalWriteUp.tsx';

/** A contact has no socket, and each look is an entry in the audit log. So only an awaited answer is asked for. */
const REFRESH_MS = 60_000;

/* eslint-disable relay/unused-fields -- `Due` and `Respond` read them. */
const query = graphql`
  query PortalFindingPageQuery($preview: String, $uuid: UUID!) {
    portal(preview: $preview) {
      finding(uuid: $uuid) {
        uuid
        reference
        name
        risk
        state
        dueOn
        isOverdue
        publishedAt
        viewerCanRespond
        project {
          name
          language
        }
        responses {
          key
          kind
          assets
          owner
          date
          text
          isBeingRetested
          ...ResponseLine_response
        }
        messages {
          uuid
          text
          authorName
          isFromTeam
          createdAt
        }
        writeUp {
          assets {
            label
          }
          ...PortalWriteUp_writeUp
        }
      }
    }
  }
`;

const withdrawMutation = graphql`
  mutation PortalFindingPageMutation($input: WithdrawResponseInput!) {
    withdrawResponse(input: $input) {
      error {
        ...useAction_error
      }
    }
  }
`;

type Finding = NonNullable<PortalFindingPageQuery['response']['portal']['finding']>;

function FindingView({
  finding,
  refresh,
}: {
  finding: Finding;
  refresh: () => Promise<void>;
}): ReactNode {
  const { uuid: findingUuid, responses, messages, viewerCanRespond } = finding;
  const { words, instant } = usePortalWords();
  const files = usePortalLink()(`/api/portal/findings/${findingUuid}/files/FILE`);
  const addressOf = useCallback((uuid: string) => files.replace('FILE', uuid), [files]);
  const actions = {
    findingUuid,
    refresh,
    assets: [...new Set(finding.writeUp.assets.map(({ label }) => label))],
  };
  const mayAct = viewerCanRespond && finding.state !== 'FIXED';
  usePolling(messages.at(-1)?.isFromTeam === false ? REFRESH_MS : null, refresh);

  async function takeBack(key: string): Promise<void> {
    await runAction<PortalFindingPageMutation>(withdrawMutation, { input: { findingUuid, key } });
    await refresh();
  }

  return (
    <FileAddress value={addressOf}>
      <Stack gap="2">
        <Text color="fg.muted">{`${finding.reference} · ${finding.project.name}`}</Text>
        <Title>{finding.name}</Title>
        <HStack wrap="wrap" columnGap="3">
          <Risk risk={finding.risk} />
          <State state={finding.state} />
          <Due finding={finding} />
          <Text
            textStyle="sm"
            color="fg.muted"
          >{`${words.published}: ${instant(finding.publishedAt)}`}</Text>
        </HStack>
      </Stack>
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) 20rem' }}
        gap="3"
        alignItems="start"
      >
        <PortalWriteUp writeUpKey={finding.writeUp} />
        <Stack gap="3">
          {(mayAct || responses.length > 0) && (
            <Card display="flex" flexDirection="column" gap="3">
              {responses.length > 0 && (
                <Box as="ul" mt="-2" divideY="1px" textStyle="sm">
                  {responses.map((response) => (
                    <ResponseLine key={response.key} responseKey={response}>
                      {viewerCanRespond && !response.isBeingRetested && (
                        <Button
                          size="xs"
                          variant="ghost"
                          onClick={() => void takeBack(response.key)}
                        >
                          {words.takeBack}
                        </Button>
                      )}
                    </ResponseLine>
                  ))}
                </Box>
              )}
              {mayAct && <Respond {...actions} responses={responses} />}
            </Card>
          )}
          {(viewerCanRespond || messages.length > 0) && (
            <Card title={words.conversation}>
              {messages.map(({ uuid, text, authorName, isFromTeam, createdAt }) => (
                <Box
                  as="article"
                  key={uuid}
                  mb="3"
                  p="2.5"
                  borderRadius="l2"
                  bg={isFromTeam ? 'bg.muted' : undefined}
                  borderWidth={isFromTeam ? undefined : '1px'}
                >
                  <Text textStyle="xs" color="fg.muted">
                    {[authorName, isFromTeam && words.tester, instant(createdAt)]
                      .filter(Boolean)
                      .join(' · ')}
                  </Text>
                  <Markdown text={text} />
                </Box>
              ))}
              {viewerCanRespond && <Ask {...actions} />}
            </Card>
          )}
        </Stack>
      </Grid>
    </FileAddress>
  );
}

function PortalFindingPage({ data, variables }: PageProps<PortalFindingPageQuery>): ReactNode {
  const { finding } = data.portal;
  const { words } = usePortalWords();
  if (!finding) return <Title>{words.notAvailable}</Title>;
  return (
    <PortalLanguage value={finding.project.language}>
      <FindingView
        key={finding.uuid}
        finding={finding}
        refresh={() => refreshQuery(query, variables)}
      />
    </PortalLanguage>
  );
}

export const route = definePage<PortalFindingPageQuery>({
  query,
  variables: ({ param, search }) => ({ uuid: param('findingId'), preview: search.get('preview') }),
  component: PortalFindingPage,
});
