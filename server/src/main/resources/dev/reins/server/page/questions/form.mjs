// A form that the agent wants filled in. What is typed goes to the hub as text, which reads and checks the values.

import { html } from 'htm/preact';
import { useEffect, useState } from 'preact/hooks';
import { Button, Check, Field, submitting } from '../ui/controls.mjs';

/** @import { FormCard, FormField } from '../link/types.mjs' */

/** Only the keyboard is chosen, since an input of the type `email` or `url` rewrites what is typed. */
const KEYBOARDS = new Map([['email', 'email'], ['uri', 'url']]);
const LINE_BREAK = /[\r\n]/;
const MOST_ROWS = 8;

/** What has been entered, for a user who looks at another session meanwhile. Secrets keep it out of the browser's storage. @type {Map<string, any[]>} */
const entered = new Map();

/**
 * What a field shows at first. A default that is none of the choices cannot be shown, and so is not sent.
 * @param {FormField} field
 */
function initial({ type, defaultValue: usual }) {
  const values = 'choices' in type ? type.choices.map((choice) => choice.value) : [];
  if (type.kind === 'toggle') return usual === true;
  if (type.kind === 'select') return values.includes(usual) ? usual : null;
  return type.kind === 'multi_select' ? values.filter((value) => usual?.includes(value)) : (usual ?? '');
}

/**
 * Undefined has the hub take the default as the agent gave it, and null leaves the field out.
 * @param {FormField} field
 * @param {any} value
 */
function sendable({ type, required, defaultValue: usual }, value) {
  if (type.kind === 'multi_select') return value.length || required || !type.minItems ? value : null;
  return value && value === usual ? undefined : value;
}

/** @param {number} i */
const inputAt = (i) => /** @type {HTMLInputElement | null} */ (document.querySelector(`#question [name="field-${i}"]`));

/** @param {import('./card.mjs').Props<FormCard>} props */
export function Form({ question: { id, notes, fields }, armed, answer }) {
  const [values, setValues] = useState(() => entered.get(id) ?? fields.map(initial));
  const [problems, setProblems] = useState(/** @type {string[]} */ ([]));
  useEffect(() => /** @type {HTMLElement | null} */ (document.querySelector('#question [aria-invalid]'))?.focus(), [problems]);

  /** @param {import('./card.mjs').Reply} reply */
  const settle = async (reply) => {
    const outcome = await answer(reply);
    if (outcome?.problems) setProblems(outcome.problems);
    else if (outcome) entered.delete(id);
  };
  const submit = () => {
    if (!armed) return;
    // A date input shows February 31, and reports that it is empty.
    const unreadable = fields.map((_, i) => (inputAt(i)?.validity.badInput ? 'must be a complete, valid date' : ''));
    if (unreadable.some(Boolean)) return setProblems(unreadable);
    return settle({ answer: 'accept', values: Object.fromEntries(fields.map((field, i) => [field.name, sendable(field, values[i])])) });
  };
  /** @param {number} i */
  const setter = (i) => (/** @type {unknown} */ value) => {
    entered.set(id, values.with(i, value));
    setValues(values.with(i, value));
  };

  return html`<form novalidate onSubmit=${submitting(submit)}>
    <div class="card-body" tabindex="0">
      ${notes.map((note) => html`<p class="note">${note}</p>`)}
      <div class="form-fields">
        ${fields.map(
          (field, i) =>
            html`<${field.type.kind === 'toggle' ? Toggle : 'choices' in field.type ? Choices : Typed} field=${field} place=${i} value=${values[i]}
              error=${problems[i] && `${field.title} ${problems[i]}.`} onValue=${setter(i)} />`,
        )}
      </div>
    </div>
    <div class="actions leading">
      <${Button} kind="primary" type="submit" inactive=${!armed}>Submit<//>
      <${Button} inactive=${!armed} onClick=${() => settle({ answer: 'decline' })}>Decline<//>
      <${Button} kind="quiet" inactive=${!armed} onClick=${() => settle({ answer: 'cancel' })}>Dismiss<//>
    </div>
  </form>`;
}

/** @typedef {{field: FormField, place: number, value: any, error?: string, onValue: (value: unknown) => void}} InputProps */

/** @param {FormField} field */
const labelOf = ({ title, required }) => (required ? `${title} *` : title);

/** @param {InputProps} props */
const Toggle = ({ field, value, error, onValue }) => html`<${Check} label=${field.title} hint=${error || field.description} checked=${value} onValue=${onValue} />`;

/** @param {InputProps} props */
function Choices({ field, place, value, error, onValue }) {
  const { kind, choices } = /** @type {Extract<FormField['type'], {choices: unknown}>} */ (field.type);
  /** @type {(choice: string, on: boolean) => void} */
  const tick = (choice, on) => onValue([...new Set(choices.map((each) => each.value))].filter((each) => (each === choice ? on : value.includes(each))));
  /** @param {string} choice */
  const props = (choice) =>
    kind === 'select'
      ? { type: 'radio', name: `field-${place}`, checked: value === choice, onValue: () => onValue(choice) }
      : { checked: value.includes(choice), onValue: (/** @type {boolean} */ on) => tick(choice, on) };
  return html`<fieldset class="field" tabindex="-1" aria-invalid=${error ? true : undefined}>
    <legend>${labelOf(field)}</legend>
    ${(error || field.description) && html`<p class=${error ? 'hint bad' : 'hint'}>${error || field.description}</p>`}
    ${choices.map((choice) => html`<${Check} label=${choice.name} hint=${choice.description} ...${props(choice.value)} />`)}
    ${kind === 'select' && !field.required &&
    html`<${Button} kind="quiet" small inactive=${value === null} onClick=${() => onValue(null)}>Clear<span class="unseen"> ${field.title}</span><//>`}
  </fieldset>`;
}

/**
 * An `input` drops line breaks, so free text has a text area. A secret gets one when it has several lines, as a PEM key does.
 * @param {InputProps} props
 */
function Typed({ field, place, value, error, onValue }) {
  const format = field.type.kind === 'text' ? field.type.format : undefined;
  const lines = LINE_BREAK.test(value);
  const [wasLong, setWasLong] = useState(lines);
  const common = { label: labelOf(field), hint: field.description, error, name: `field-${place}`, 'aria-required': field.required, autocomplete: 'off', value, onValue };

  if (lines || wasLong || (field.type.kind !== 'numeric' && !format && !field.secret)) {
    /** While there is one line, Enter submits as it does in an input. @param {KeyboardEvent} event */
    const key = (event) => {
      if (event.key !== 'Enter' || event.isComposing || event.shiftKey || (lines && !event.ctrlKey && !event.metaKey)) return;
      event.preventDefault();
      inputAt(place)?.form?.requestSubmit();
    };
    return html`<${Field} ...${common} rows=${Math.min(MOST_ROWS, value.split('\n').length)} onKeyDown=${key}
      ...${field.secret ? { class: 'input concealed', spellcheck: false } : {}} />`;
  }
  if (field.secret) {
    /** @param {ClipboardEvent} event */
    const paste = (event) => {
      const pasted = event.clipboardData?.getData('text/plain') ?? '';
      if (!LINE_BREAK.test(pasted.trim())) return;
      const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (event.target);
      event.preventDefault();
      setWasLong(true);
      onValue(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
      requestAnimationFrame(() => inputAt(place)?.focus());
    };
    return html`<${Field} ...${common} type="password" onPaste=${paste} />`;
  }
  // A date input would hide a default that it cannot read.
  const dated = format === 'date' && (!field.defaultValue || new Date(field.defaultValue).toJSON()?.slice(0, 10) === field.defaultValue);
  return html`<${Field} ...${common} ...${dated ? { type: 'date', max: '9999-12-31' } : { type: 'text' }} inputmode=${KEYBOARDS.get(format ?? '')}
    placeholder=${format === 'date-time' ? '2030-01-31T09:00:00Z' : undefined} />`;
}
