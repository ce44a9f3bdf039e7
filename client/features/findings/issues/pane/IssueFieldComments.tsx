import type { ReactNode, Ref } from 'react';
import { isTextField } from '../../../../../api/domain/issue-fields.ts';
import {
  FieldComments,
  type FieldCommentsHandle,
} from '../../../project/comments/FieldComments.tsx';
import { useIssueSettings } from '../settings.ts';

/** Nobody writes these, or another field stands for them. */
const NOT_OFFERED = ['postTime', 'editTime', 'issueSourceType', 'uuid', 'cvssScore', 'reviewer'];

interface IssueFieldCommentsProps {
  ref?: Ref<FieldCommentsHandle>;
  children: ReactNode;
}

export function IssueFieldComments({ ref, children }: IssueFieldCommentsProps): ReactNode {
  const shown = useIssueSettings().fields.filter(({ hidden }) => !hidden);
  return (
    <FieldComments
      ref={ref}
      fields={shown.filter((field) => !isTextField(field) && !NOT_OFFERED.includes(field.name))}
      texts={shown.filter(isTextField).map(({ name }) => name)}
    >
      {children}
    </FieldComments>
  );
}
