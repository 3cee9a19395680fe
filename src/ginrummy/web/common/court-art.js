/** The jack, queen and king: busts that stand on the origin, 60 wide and 63 high. */

export const ROBE = `<path d="M-30 0C-30-13-21-19-8-22H8C21-19 30-13 30 0Z"/>
  <path class="gilt" d="M-21-3-18-13M21-3 18-13"/>`;
export const HEAD = `<path class="skin" d="M-4.5-28h9v7Q0-15-4.5-21Z"/>
  <path class="skin" d="M-10.5-47h21v10C10.5-29 5-24.5 0-24.5S-10.5-29-10.5-37Z"/>
  <g class="cheek"><circle cx="-6.4" cy="-33.6" r="2.1"/><circle cx="6.4" cy="-33.6" r="2.1"/></g>
  <path class="feature" d="M.4-38 1.5-33.4H-.6"/>`;
export const OPEN_EYES = `<g class="ink"><circle cx="-4.6" cy="-38" r="1.25"/><circle cx="4.6" cy="-38" r="1.25"/></g>
  <path class="feature" d="M-7-41q2.2-1.3 4.4-.4M7-41q-2.2-1.3-4.4-.4"/>`;

/** @type {Record<string, string>} */
const FIGURES = {
  J: `<path class="hair" d="M-12-48h24C15-40 13-34 16-30Q13-25 7-27H-7Q-13-25-16-30C-13-34-15-40-12-48Z"/>
    ${ROBE}<path class="paper" d="M-7-23 0-16 7-23 13-20 7-11 0-16-7-11-13-20Z"/>${HEAD}${OPEN_EYES}
    <path class="feature" d="M-2.8-30q3.2 2.2 6-.6"/>
    <path class="gold" d="M5-50C7-60 17-64 27-62 25-54 17-48 5-50Z"/>
    <path d="M-12-45C-24-49-15-58-1-58 9-58 15-54 12-47Z"/>
    <path class="gold" d="M-12.6-47 12.4-49.4 12.6-45.6-12.2-43.2Z"/>`,
  Q: `<path class="hair" d="M0-53C13-53 15-43 15-36S21-27 19-17H-19C-21-27-15-29-15-36S-13-53 0-53Z"/>
    ${ROBE}<path class="gold" d="M-14-20.5-8-22H8L14-20.5C12-5-12-5-14-20.5Z"/>
    <path class="skin" d="M-10-21.5-4-23H4L10-21.5C8-10-8-10-10-21.5Z"/>${HEAD}
    <path class="hair" d="M0-47C-2-43-7-41-11.5-39V-49h23v10C7-41 2-43 0-47Z"/>
    <path class="feature" d="M-7-38q2.4 2.2 4.6 0M7-38q-2.4 2.2-4.6 0"/>
    <path class="lips" d="M-3-29.8q1.7-1.6 3-.6 1.3-1 3 .6-3 3.2-6 0Z"/>
    <g class="gold"><path d="M-9.5-48.5-12-57-5-53.5 0-60 5-53.5 12-57 9.5-48.5Q0-51-9.5-48.5Z"/>
    <circle cx="-12" cy="-58" r="1.8"/><circle cy="-61" r="2"/><circle cx="12" cy="-58" r="1.8"/>
    <circle cx="-11.5" cy="-31" r="1.8"/><circle cx="11.5" cy="-31" r="1.8"/></g>`,
  K: `<path class="beard" d="M-12-47h24C16-40 16-32 14-25H-14C-16-32-16-40-12-47Z"/>
    ${ROBE}<path class="gold" d="M-17-19-8-22H8L17-19 6 0H-6Z"/>${HEAD}
    <path class="beard" d="M-11-36C-9-30-5-31 0-31S9-30 11-36C13-24 7-16 0-11-7-16-13-24-11-36Z"/>
    <path class="paper" d="M0-32C3-33 5-30 9-30 6-26.5 2-27.5 0-29.5-2-27.5-6-26.5-9-30-5-30-3-33 0-32Z"/>
    <path class="feature" d="M-1.8-26.4h3.6"/>${OPEN_EYES}
    <path class="gold" d="M-12.5-44.5-15.5-60-7-53.5 0-63 7-53.5 15.5-60 12.5-44.5Z"/>
    <circle cy="-49.5" r="2"/><circle cx="-7.5" cy="-48.5" r="1.3"/><circle cx="7.5" cy="-48.5" r="1.3"/>`,
};

/** @param {string} rank @returns {string | undefined} SVG markup, for a court card only */
export const courtFigure = (rank) => FIGURES[rank];
