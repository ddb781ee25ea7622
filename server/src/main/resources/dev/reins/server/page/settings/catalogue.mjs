// The agents that are not in the settings: those found on this machine, and the rest.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { act } from '../link/call.mjs';
import { useStore } from '../state/store.mjs';
import { Button, Pending, withValue } from '../ui/controls.mjs';
import { toast } from '../ui/toasts.mjs';
import { Group, keepFocus, Row, Rows, size, VERBATIM } from './fields.mjs';
import { offers, settings, usePolling } from './state.mjs';

/** @import { Offer } from './types.mjs' */

const FIRST_SHOWN = 6;

/** @type {Record<string, string>} */
const STAGES = { starting: 'Starting', waiting: 'Waiting for another Reins', unpacking: 'Unpacking', ended: 'Finishing' };

/** @param {{offline: boolean, customise: (offer: Offer) => void}} props */
export function Catalogue({ offline, customise }) {
  const { result, error } = useStore(offers);
  const [typed, setTyped] = useState('');
  const [all, setAll] = useState(false);
  usePolling(offers.load, result?.some((offer) => offer.installing) ? 400 : 15_000);
  if (!result) return html`<${Pending} error=${error} />`;

  const others = result.filter((offer) => !offer.own);
  const found = others.filter((offer) => offer.found);
  const fitting = others
    .filter(({ id, name, description, ...offer }) => !offer.found && `${id} ${name} ${description}`.toLowerCase().includes(typed.trim().toLowerCase()))
    .toSorted((a, b) => Number(Boolean(a.unavailable)) - Number(Boolean(b.unavailable)));
  const shown = fitting.filter((offer, i) => all || typed || i < FIRST_SHOWN || offer.installing || offer.failure);
  /** @param {Offer} offer */
  const row = (offer) => html`<${OfferRow} key=${offer.id} offer=${offer} customise=${customise} />`;
  const more = () => {
    keepFocus();
    setAll(true);
  };
  return html`${found.length > 0 &&
    html`<${Group} title="Found on this machine" hint="Adding one saves its command, which then stays as it is.">
      <ul class="setting-rows">${found.map(row)}</ul>
    <//>`}
    <${Group} title="Catalogue" hint=${offline ? 'Reins is offline, so these are the agents that it knows already.' : 'A session can use these without adding them.'}
      action=${!offline && html`<${Button} small icon="redo" onClick=${() => offers.load({ refresh: true })}>Refresh<//>`}>
      <input class="input" type="search" aria-label="Search the catalogue" placeholder="Search" ...${VERBATIM} value=${typed} onInput=${withValue(setTyped)} />
      <${Rows} none="No agent fits that.">${shown.map(row)}<//>
      ${shown.length < fitting.length && html`<div><${Button} kind="quiet" small icon="down" onClick=${more}>Show all ${fitting.length}<//></div>`}
    <//>`;
}

/** @param {{offer: Offer, customise: (offer: Offer) => void}} props */
function OfferRow({ offer, customise }) {
  const { id, name, version, installing, failure, unavailable } = offer;
  const add = async () => {
    keepFocus();
    if (await act('settings.add', { agent: id })) toast(`Added ${name}.`, { tone: 'good' });
    await Promise.all([settings.load(), offers.load()]);
  };
  const install = async () => {
    keepFocus();
    await act('settings.install', { agent: id });
    await offers.load();
  };
  const state = unavailable ? 'Unavailable' : offer.found ? '' : offer.installed ? 'Installed' : offer.needs.length ? `Runs through ${offer.needs.join(', ')}` : '';
  const title = html`${name}${version && html`<span class="hint">${version}</span>`}<span role="status">${state && html`<span class="badge">${state}</span>`}</span>`;
  const detail = installing ? html`<${Progress} name=${name} ...${installing} />` : failure ? html`<span class="bad" role="alert">${failure}</span>` : (unavailable ?? offer.description);
  return html`<${Row} title=${title} detail=${detail}>
    ${offer.found && html`<${Button} small icon="plus" label="Add ${name}" onClick=${add}>Add<//>`}
    ${offer.installable && !installing && html`<${Button} small icon="download" label="Install ${name}" onClick=${install}>Install<//>`}
    <${Button} key="own" small kind="quiet" label="Set up ${name}" onClick=${() => customise(offer)}>Set up<//>
  <//>`;
}

/** @param {{name: string, stage: string, bytes: number, total: number}} props */
function Progress({ name, stage, bytes, total }) {
  const measured = stage === 'downloading' && total > 0;
  return html`<div class="progress">
    <progress key=${measured} aria-label="Installing ${name}" ...${measured ? { value: bytes, max: total } : {}} />
    ${STAGES[stage] ?? (measured ? `${size(bytes)} of ${size(total)}` : size(bytes))}
  </div>`;
}
