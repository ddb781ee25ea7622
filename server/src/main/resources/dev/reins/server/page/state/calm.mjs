import { useEffect, useRef, useState } from 'preact/hooks';

const REFRESH_MS = 1000;

/**
 * The value, which changes once a second at most.
 * @template T
 * @param {T} value
 */
export function useCalm(value) {
  const [calm, setCalm] = useState(value);
  const changedAt = useRef(0);
  useEffect(() => {
    // A delay is taken as 32 bits, so one that is far below zero can come out as weeks.
    const timer = setTimeout(() => {
      changedAt.current = performance.now();
      setCalm(value);
    }, Math.max(0, changedAt.current + REFRESH_MS - performance.now()));
    return () => clearTimeout(timer);
  }, [value]);
  return calm;
}
