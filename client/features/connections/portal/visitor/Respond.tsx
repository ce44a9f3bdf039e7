import { Button, HStack, Stack } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { graphql } from 'relay-runtime';
import { runAction } from '../../../../relay/useAction.ts';
import { TextAreaField } from '../../../../ui/form/fields.tsx';
import { Form, FormError, SubmitButton } from '../../../../ui/form/Form.tsx';
import { TextField } from '../../../../ui/form/TextField.tsx';
import { usePortalWords } from '../words.ts';
import type {
  ClientResponseKind,
  RespondMutation,
} from './__generated__/RespondMutation.graphql.ts';
import { AssetChoice } from './AssetChoice.tsx';

const mutation = graphql`
  mutation RespondMutation($input: RespondToFindingInput!) {
    respondToFinding(input: $input) {
      error {
        ...useAction_error
      }
    }
  }
`;

export interface FindingActionProps {
  findingUuid: string;
  assets: string[];
  refresh: () => Promise<void>;
}

interface Standing {
  kind: ClientResponseKind;
  assets: readonly string[];
  owner?: string | null;
  date?: string | null;
  text?: string | null;
}

function ResponseForm({
  kind,
  replaced,
  findingUuid,
  assets,
  refresh,
  onClose,
}: FindingActionProps & {
  kind: ClientResponseKind;
  replaced?: Standing;
  onClose: () => void;
}): ReactNode {
  const { words } = usePortalWords();
  const defaultValues = {
    owner: replaced?.owner ?? '',
    date: replaced?.date ?? '',
    text: replaced?.text ?? '',
    assets: [] as string[],
  };
  const form = useForm({ defaultValues });
  const required = kind === 'ACCEPTANCE' ? words.required : undefined;

  async function send({ date, ...values }: typeof defaultValues): Promise<void> {
    const input = { ...values, findingUuid, kind, date: date || null };
    if (!(await runAction<RespondMutation>(mutation, { input }, { form }))) return;
    await refresh();
    onClose();
  }

  return (
    <Form form={form} onSubmit={send} aria-label={words[kind]} gap="3">
      {kind === 'PLAN' && <TextField name="owner" label={words.owner} autoFocus />}
      <TextAreaField
        name="text"
        label={required ? words.reason : words.remark}
        required={required}
        autoFocus={kind !== 'PLAN'}
      />
      {kind !== 'RETEST' && (
        <TextField
          name="date"
          type="date"
          label={required ? words.acceptedUntil : words.plannedFor}
          required={required}
        />
      )}
      <AssetChoice assets={assets} />
      <FormError />
      <HStack wrap="wrap">
        <SubmitButton>{words[kind]}</SubmitButton>
        <Button onClick={onClose}>{words.cancel}</Button>
      </HStack>
    </Form>
  );
}

/** The three things that a client can say of a finding. */
export function Respond({
  responses,
  ...props
}: FindingActionProps & { responses: readonly Standing[] }): ReactNode {
  const { words } = usePortalWords();
  const [kind, setKind] = useState<ClientResponseKind>();
  const replaced = responses.findLast(
    (given) => given.kind === kind && kind !== 'RETEST' && given.assets.length === 0,
  );
  if (kind)
    return <ResponseForm {...{ ...props, kind, replaced }} onClose={() => setKind(undefined)} />;
  return (
    <Stack>
      {(['RETEST', 'PLAN', 'ACCEPTANCE'] as const).map((choice) => (
        <Button
          key={choice}
          size="md"
          variant={choice === 'RETEST' ? 'solid' : 'outline'}
          onClick={() => setKind(choice)}
        >
          {words[choice]}
        </Button>
      ))}
    </Stack>
  );
}
