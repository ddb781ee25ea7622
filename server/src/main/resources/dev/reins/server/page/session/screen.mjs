import { html } from 'htm/preact';
import { Composer } from '../composer/composer.mjs';
import { Queue } from '../composer/queue.mjs';
import { Conversation } from '../conversation/conversation.mjs';
import { Questions } from '../questions/card.mjs';
import { Bar } from '../shell/bar.mjs';
import { openPalette } from '../shell/commands.mjs';
import { notificationsCommand } from '../shell/news.mjs';
import { cramped, go, narrow, panel, togglePanel } from '../state/place.mjs';
import { useStore } from '../state/store.mjs';
import { Button, Empty, Pending } from '../ui/controls.mjs';
import { Icon } from '../ui/icons.mjs';
import { lazy } from '../ui/lazy.mjs';
import { Menu } from '../ui/menu.mjs';
import { lastName } from '../ui/words.mjs';
import { isOwner, panels, sessionActions } from './actions.mjs';
import { Shortfalls, Standing, Status } from './status.mjs';

/** @import { ShownSession, WatchedSession } from '../link/types.mjs' */

const Panel = lazy(async () => (await import('../panels/panel.mjs')).Panel);

/** @param {{session?: WatchedSession}} props */
export function SessionScreen({ session }) {
  const open = useStore(panel);
  const covers = useStore(cramped) && Boolean(open);
  if (!session) return html`<section class="screen"><${Bar} title="Session" /><${Pending} /></section>`;
  if (session.kind === 'missing') {
    return html`<section class="screen">
      <${Bar} title="Session" />
      <${Empty} icon="search" title="This session is not here">
        <p>${session.failure ?? 'It was deleted, or it ended before it could be saved.'}</p>
        ${isOwner() && html`<${Button} onClick=${() => go('new')}>Start a new session<//>`}
      <//>
    </section>`;
  }
  return html`<section class="screen" hidden=${covers}>
      <${SessionBar} session=${session} open=${open} />
      <${Conversation} key=${session.id} session=${session} />
      <div class="dock">
        <${Status} session=${session} />
        <${Shortfalls} session=${session} />
        <${Standing} session=${session} />
        <${Questions} session=${session} />
        <${Queue} session=${session} />
        ${session.phase !== 'out_of_reach' && html`<${Composer} session=${session} />`}
      </div>
    </section>
    ${open && html`<aside class="panel" aria-label="Details of the session"><${Panel} session=${session} name=${open} /></aside>`}`;
}

/** @param {{session: ShownSession, open: string}} props */
function SessionBar({ session, open }) {
  const small = useStore(narrow);
  const subtitle = html`<span><${Icon} name="agent" />${session.agent}</span>
    <span title=${session.cwd}><${Icon} name="folder" />${lastName(session.home)}</span>
    ${session.branch && html`<span><${Icon} name="branch" />${session.branch}</span>`}`;
  // A guest has no sidebar, which has the bell.
  const items = () => [
    ...sessionActions(session),
    ...(isOwner() ? [] : [{ ...notificationsCommand(), group: 'all' }]),
    { label: 'All commands…', icon: 'search', keys: 'Mod+K', group: 'all', run: openPalette },
  ];
  return html`<${Bar} title=${session.title} subtitle=${subtitle}>
    ${panels()
      .slice(0, small ? 1 : undefined)
      .map(({ name, label, icon }) => html`<${Button} icon=${icon} label=${label} data-panel=${name} aria-pressed=${open === name} onClick=${() => togglePanel(name)} />`)}
    <${Menu} icon="more" label="Session actions" items=${items} />
  <//>`;
}
