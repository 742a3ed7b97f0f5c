package variant

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/grid"
)

// readShape reads everything about the shape but a map of regions.
func (r *yamlReader) readShape(root *yaml.Node, keys source.Fields) (shape grid.Shape) {
	var err error
	r.Apart(keys, "box", "regions")
	r.Apart(keys, "shape", "subgrids")
	switch side := r.side(keys); {
	case keys["shape"] != nil:
		shape, err = grid.ParseShape(r.Text(keys["shape"]))
		if r.Check(keys["shape"], err); keys["size"] != nil && side != shape.Values {
			r.Fail(keys["size"], "this shape is made of grids of size %d", shape.Values)
		}
	case side < 1 || side > grid.MaxSide:
		r.Fail(cmp.Or(keys["size"], root), "the puzzle needs a size, or a grid, of 1 to %d", grid.MaxSide)
	case keys["subgrids"] != nil:
		shape = grid.Overlapping(side, r.cells(keys["subgrids"])...)
	default:
		shape = grid.Square(side)
	}
	shape.Rows, shape.Columns = cmp.Or(r.Number(keys["rows"]), shape.Rows), cmp.Or(r.Number(keys["columns"]), shape.Columns)
	shape.RowsOnly, shape.Free = r.Flag(keys["rows-only"]), r.Flag(keys["free"])
	shape.FoundRegions, shape.Extra = r.Number(keys["found-regions"]), r.layers(keys["extra"])
	switch node := keys["box"]; {
	case node != nil:
		shape.Box, err = grid.ParseBox(r.Text(node))
		r.Check(node, err)
	case keys["regions"] != nil:
		shape.Box = grid.Box{}
	default:
		shape.Box = usualBox(shape, r.version)
	}
	return shape
}

// usualBox is the box of a file that names none. From version 2 on, it has as many
// cells as the longer side, even if there are more digits.
func usualBox(shape grid.Shape, version int) grid.Box {
	side := max(shape.Rows, shape.Columns)
	switch {
	case shape.Free || shape.FoundRegions != 0:
		return grid.Box{}
	case version > 1 && shape.Subgrids == nil && side <= shape.Values:
		return grid.BoxFor(shape.Rows, shape.Columns, side)
	}
	return grid.DefaultBox(shape.Values)
}

func (r *yamlReader) side(keys source.Fields) int {
	switch drawn := cmp.Or(keys["grid"], keys["regions"], keys["cages"]); {
	case keys["size"] != nil:
		return r.Number(keys["size"])
	case keys["subgrids"] != nil:
		return classicSide
	case r.version > 1 && keys["rows"] != nil && keys["columns"] != nil:
		return max(r.Number(keys["rows"]), r.Number(keys["columns"]))
	case drawn != nil:
		return r.gridText(drawn).side()
	}
	return 0
}

// layers reads the groups of extra cells, in the order in which they are written.
func (r *yamlReader) layers(node *yaml.Node) (layers []grid.Layer) {
	if !r.Is(node, yaml.MappingNode, "a name for each group of extra cells, such as {shade: {values: 2}},") {
		return nil
	}
	for pair := range slices.Chunk(node.Content, 2) {
		keys := r.Mapping(pair[1], "key of extra cells", "cells", "columns", "values")
		for _, key := range []string{"cells", "columns", "values"} {
			if keys[key] != nil && r.Number(keys[key]) < 1 {
				r.Fail(keys[key], "%s says how many there are, so it must be 1 or more", key)
			}
		}
		layer := grid.Layer{Name: r.Text(pair[0]), Size: r.Number(keys["cells"]), Columns: r.Number(keys["columns"]), Values: r.Number(keys["values"])}
		layers = append(layers, layer)
	}
	return layers
}

func putShape(root *yaml.Node, shape grid.Shape, version int) {
	put(root, "size", bare(shape.Values))
	usual := grid.Overlapping(shape.Values, shape.Subgrids...)
	if name := shapeName(shape); name != "" {
		put(root, "shape", bare(name))
	} else if shape.Subgrids != nil {
		put(root, "subgrids", bare(grid.Shape{}.Names(shape.Subgrids)))
	}
	if shape.Rows != usual.Rows || shape.Columns != usual.Columns {
		put(root, "rows", bare(shape.Rows))
		put(root, "columns", bare(shape.Columns))
	}
	putIfSet(root, "rows-only", shape.RowsOnly)
	putIfSet(root, "free", shape.Free)
	putIfSet(root, "found-regions", shape.FoundRegions)
	if shape.Regions != nil {
		regions := shape.Boxes()
		putIfSet(root, "short-regions", !wholeRegions(regions))
		put(root, "regions", literal(spellMap(shape, CellsOf(regions))))
	} else if shape.Box != usualBox(shape, version) {
		put(root, "box", bare(shape.Box.String()))
	}
	if len(shape.Extra) > 0 {
		put(root, "extra", layersNode(shape.Extra))
	}
}

func layersNode(layers []grid.Layer) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	for _, layer := range layers {
		keys := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		putIfSet(keys, "cells", layer.Size)
		putIfSet(keys, "columns", layer.Columns)
		putIfSet(keys, "values", layer.Values)
		node.Content = append(node.Content, word(layer.Name), keys)
	}
	return node
}

func shapeName(shape grid.Shape) string {
	for _, name := range grid.ShapeNames() {
		if named, _ := grid.ParseShape(name); named.Values == shape.Values && slices.Equal(named.Subgrids, shape.Subgrids) {
			return name
		}
	}
	return ""
}
