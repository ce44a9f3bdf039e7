import { Button, SimpleGrid } from '@chakra-ui/react';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from 'react-relay/hooks';
import { useProject } from '../../../app/project.ts';
import { announceChange } from '../../../app/projectChanges.ts';
import { runAction } from '../../../relay/useAction.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { DialogForm } from '../../../ui/form/DialogForm.tsx';
import { SelectField, TextAreaField } from '../../../ui/form/fields.tsx';
import { TextField } from '../../../ui/form/TextField.tsx';
import type { CleanUpDetailsQuery$data } from './__generated__/CleanUpDetailsQuery.graphql.ts';
import type { CleanUpFormAddMutation } from './__generated__/CleanUpFormAddMutation.graphql.ts';
import type { CleanUpFormDeleteMutation } from './__generated__/CleanUpFormDeleteMutation.graphql.ts';
import type { CleanUpFormUpdateMutation } from './__generated__/CleanUpFormUpdateMutation.graphql.ts';
import { t } from './messages.ts';
import { useEdit } from './useEdit.ts';

const addMutation = graphql`
  mutation CleanUpFormAddMutation($input: AddCleanUpItemInput!) {
    addCleanUpItem(input: $input) {
      error {
        ...useAction_error
      }
    }
  }
`;

const updateMutation = graphql`
  mutation CleanUpFormUpdateMutation($input: UpdateCleanUpItemInput!) {
    updateCleanUpItem(input: $input) {
      item {
        version
        kind
        name
        place
        remark
      }
      error {
        ...useAction_error
      }
    }
  }
`;

const deleteMutation = graphql`
  mutation CleanUpFormDeleteMutation($input: DeleteCleanUpItemInput!) {
    deleteCleanUpItem(input: $input) {
      error {
        ...useAction_error
      }
    }
  }
`;

const KINDS = ['ACCOUNT', 'FILE', 'SOFTWARE', 'SETTING', 'OTHER'] as const;

type Item = NonNullable<NonNullable<CleanUpDetailsQuery$data['project']>['cleanUpItem']>;
type Values = Record<'name' | 'place' | 'remark', string> & Pick<Item, 'kind'>;

/** Without an item, it adds one. */
export function CleanUpForm({ item, onDone }: { item?: Item; onDone: () => void }): ReactNode {
  const { id: projectId } = useProject();
  const { form, baseVersion, changesIn } = useEdit<Values>(
    {
      kind: item?.kind ?? 'ACCOUNT',
      name: item?.name ?? '',
      place: item?.place ?? '',
      remark: item?.remark ?? '',
    },
    item?.version,
  );

  function finishAfter(payload: object | null): void {
    if (!payload) return;
    announceChange({ entityType: 'CLEAN_UP_ITEM' });
    onDone();
  }

  async function save(values: Values): Promise<void> {
    const saving = item
      ? runAction<CleanUpFormUpdateMutation>(
          updateMutation,
          { input: { ...changesIn(values), itemId: item.id, baseVersion } },
          { form },
        )
      : runAction<CleanUpFormAddMutation>(
          addMutation,
          { input: { ...values, projectId } },
          { form },
        );
    finishAfter(await saving);
  }

  async function remove({ id: itemId, name }: Item): Promise<void> {
    if (await confirm({ title: t('deleteItemTitle', { name }), body: t('deleteItemBody') }))
      finishAfter(
        await runAction<CleanUpFormDeleteMutation>(deleteMutation, { input: { itemId } }),
      );
  }

  return (
    <DialogForm form={form} onSubmit={save} onCancel={onDone}>
      <TextField name="name" label={t('name')} hint={t('nameHint')} required autoFocus />
      <SimpleGrid columns={{ base: 1, sm: 2 }} gap="4" alignItems="start">
        <SelectField
          name="kind"
          label={t('kind')}
          options={KINDS.map((value) => ({ value, label: t(value) }))}
        />
        <TextField name="place" label={t('place')} />
      </SimpleGrid>
      <TextAreaField name="remark" label={t('howToRemove')} />
      {item && (
        <Button alignSelf="start" onClick={() => void remove(item)}>
          <Trash2 />
          {t('delete')}
        </Button>
      )}
    </DialogForm>
  );
}
