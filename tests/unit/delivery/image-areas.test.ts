import { expect, test } from 'vitest';
import { areasShowing } from '../../../api/modules/delivery/image-texts/readings.ts';
import { termFinder } from '../../../api/modules/delivery/outside/term-finder.ts';

test.each([
  ['far', 20, 37],
  ['close', 39, 39],
  ['overlapping', 43, 40],
])('an area covers its word, and no more of a %s line above', (_, bottomAbove, y) => {
  const lines = [[['svc_backup', 10, 2, 120, bottomAbove]], [['Winter2026', 10, 40, 120, 58]]];
  const find = termFinder([{ text: 'Winter2026', owner: 'password', isWholeWord: false }]);
  expect(areasShowing({ width: 200, height: 100, lines }, find).get('password')).toEqual([
    { x: 1, y, width: 128, height: 61 - y },
  ]);
});
