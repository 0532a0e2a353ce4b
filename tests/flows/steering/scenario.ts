export const tell = (world, id, text) => world.sidecar.control(id, "tell", { text });

export const sendBack = (world, id, input) => world.sidecar.control(id, "reject", input);

export const briefsOf = (world, job) => world.agents({ job }).map(({ brief }) => brief);

export const toldIn = ({ told = [] }) => told.map(({ text }) => text);

export const writes = (job, file, ...before) => ({ job, steps: [...before, { write: { [file]: `${file}\n` } }] });
