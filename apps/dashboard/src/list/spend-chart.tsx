import { dateAndTime, dollars, type Report } from "@candyland/contracts";

const HEIGHT = 100;
/** An interval with any spend at all must differ from one with none. */
const LEAST_HEIGHT = 4;
const BAR_WIDTH = 0.8;

/** A bar for each interval of the report's period. */
export function SpendChart({ report: { since, spend } }: { report: Report }) {
  const most = Math.max(...spend.map(({ costUsd }) => costUsd));
  const highest = spend.find(({ costUsd }) => costUsd > 0 && costUsd === most);
  const summary = highest ? `highest ${dollars(most)}, from ${dateAndTime(highest.from)}` : "nothing spent";
  return (
    <figure className="spend-chart">
      <figcaption>Spend over time: {summary}</figcaption>
      <svg viewBox={`0 0 ${spend.length} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label="Spend over time">
        {spend.map(({ from, to, costUsd }, index) => {
          const height = costUsd > 0 ? Math.max((costUsd / most) * HEIGHT, LEAST_HEIGHT) : 0;
          return (
            <g key={index}>
              <title>{`${dateAndTime(from)} to ${dateAndTime(to)}: ${dollars(costUsd)}`}</title>
              <rect className="interval" x={index} width={BAR_WIDTH} height={HEIGHT} />
              <rect className="bar" x={index} y={HEIGHT - height} width={BAR_WIDTH} height={height} />
            </g>
          );
        })}
      </svg>
      <div className="row">
        <span>{dateAndTime(since)}</span>
        <span className="aside">now</span>
      </div>
    </figure>
  );
}
