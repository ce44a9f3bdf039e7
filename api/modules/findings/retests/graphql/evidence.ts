import { builder } from '../../../../graphql/builder.ts';
import { AffectedAssetType } from '../../issues/graphql/asset-types.ts';
import { originalEvidenceOf } from '../service.ts';

builder.objectField(AffectedAssetType, 'reportedEvidence', (t) =>
  t.string({
    nullable: true,
    description:
      'The evidence that a report prints: unlike `evidence`, no retest’s scan changes it.',
    resolve: async ({ id }, _, ctx) => (await originalEvidenceOf(ctx, id))?.evidence,
  }),
);
