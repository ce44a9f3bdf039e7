import { createBrowserRouter, type RouteObject } from 'react-router';
import { setDestination } from '../relay/session.ts';
import { RouteError } from '../ui/RouteError.tsx';
import { NotFoundState } from '../ui/states.tsx';
import { page, redirectTo, type FeatureRoutes } from './routing.ts';

const features = Object.values(
  import.meta.glob<FeatureRoutes>('../features/*/*/routes.ts', { eager: true, import: 'routes' }),
);

function routesIn(area: keyof FeatureRoutes): RouteObject[] {
  return features.flatMap((feature) => feature[area] ?? []);
}

const notFound: RouteObject = { path: '*', Component: NotFoundState };

export const router = createBrowserRouter([
  {
    ErrorBoundary: RouteError,
    HydrateFallback: () => null,
    children: [
      ...routesIn('public'),
      {
        lazy: page(() => import('./shell/AppShell.tsx')),
        children: [
          ...routesIn('app'),
          { path: 'project', ...redirectTo('/project/projects') },
          {
            path: 'project/:projectId',
            lazy: page(() => import('./shell/ProjectLayout.tsx')),
            children: [...routesIn('project'), notFound],
          },
          {
            path: 'admin',
            lazy: page(() => import('./shell/AdminLayout.tsx')),
            children: [
              { index: true, ...redirectTo('/admin/users') },
              ...routesIn('admin'),
              notFound,
            ],
          },
        ],
      },
      {
        path: '*',
        element: (
          <main style={{ height: '100%' }}>
            <NotFoundState />
          </main>
        ),
      },
    ],
  },
]);

router.subscribe(({ navigation }) => setDestination(navigation.location));
