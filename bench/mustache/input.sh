#!/bin/sh
# mustache.js, and a driver whose template closes the wrong section.
cat /usr/share/nodejs/mustache/mustache.js - >input.js <<'END'
const page = "<ul>{{#rows}}<li>{{name}}{{#done}} (done){{/rows}}</li>{{/done}}</ul>";
console.log(module.exports.render(page, {rows: [{name: "one", done: true}]}));
END
