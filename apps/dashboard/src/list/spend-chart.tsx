import { dateAndTime, type Report, spendBars } from "@candyland/contracts";

const HEIGHT = 100;
/** An interval with any spend at all must differ from one with none. */
const LEAST_HEIGHT = 4;
const BAR_WIDTH = 0.8;

/** A bar for each interval of the report's period. */
export function SpendChart({ report }: { report: Report }) {
  const { bars, highest } = spendBars(report);
  const summary = highest ? `highest ${highest.text}, from ${dateAndTime(highest.from)}` : "nothing spent";
  return (
    <figure className="spend-chart">
      <figcaption>Spend over time: {summary}</figcaption>
      <svg viewBox={`0 0 ${bars.length} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label="Spend over time">
        {bars.map(({ from, to, text, height: share }, index) => {
          const height = share > 0 ? Math.max(share * HEIGHT, LEAST_HEIGHT) : 0;
          return (
            <g key={index}>
              <title>{`${dateAndTime(from)} to ${dateAndTime(to)}: ${text}`}</title>
              <rect className="interval" x={index} width={BAR_WIDTH} height={HEIGHT} />
              <rect className="bar" x={index} y={HEIGHT - height} width={BAR_WIDTH} height={height} />
            </g>
          );
        })}
      </svg>
      <div className="row">
        <span>{dateAndTime(report.since)}</span>
        <span className="aside">now</span>
      </div>
    </figure>
  );
}
