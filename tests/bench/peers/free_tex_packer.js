// FOLDER ROTATE ROUNDS: packs the folder's PNGs, and prints the pages' sizes and each round's milliseconds.
// Starting Node, loading the library and reading the files are not timed.
const fs = require("fs");
const path = require("path");
const {packAsync} = require("free-tex-packer-core");

const [folder, rotate, rounds] = process.argv.slice(2);
const names = (under) => fs.readdirSync(path.join(folder, under), {withFileTypes: true})
    .flatMap(entry => entry.isDirectory() ? names(`${under}${entry.name}/`) : [under + entry.name]);
const images = names("").filter(name => name.endsWith(".png"))
    .map(name => ({path: name, contents: fs.readFileSync(path.join(folder, name))}));

(async () => {
    const found = {milliseconds: []};
    for (let round = 0; round < rounds; ++round) {
        const start = performance.now();
        const files = await packAsync(images, {
            packer: "OptimalPacker", allowRotation: rotate === "1", padding: 0, width: 4096, height: 4096});
        found.milliseconds.push(performance.now() - start);
        found.pages = files.filter(file => file.name.endsWith(".json")).map(file => JSON.parse(file.buffer).meta.size);
    }
    console.log(JSON.stringify(found));
})();
