using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    // Finds the tiles that a level's still solids are made of, as Surefoot itself does, and chooses each one's slot in the sheet.
    // Rows count up from the bottom, and heights are in half cells.
    sealed class Tiling
    {
        // A level with larger tiles, or more of them, has none.
        const int LargestTile = 256, MostCells = 1 << 20, MostMaterials = 256;
        // Each look has so many slots. The first are full tiles, numbered by their open sides.
        const int PerLook = 36, UnderSlope = 16, Partial = 20, Speckled = 34;
        // A tile is three times its thickness at the left, plus that at the right, plus Hanging if it hangs from the top of its cell.
        const int Empty = 0, Full = 8, Hanging = 9;
        // The slopes above the slots from UnderSlope on.
        static readonly int[] Thinning = { 1, 2, 3, 6 };

        public readonly int Columns, Rows;
        // The shapes that the cells hold.
        public readonly HashSet<Shape> Held = new HashSet<Shape>();

        readonly int size;
        readonly int[,] tiles, looks;
        readonly HashSet<Tuple<string, bool>> materials = new HashSet<Tuple<string, bool>>();

        public Tiling(Level level)
        {
            size = level.tile_size;
            if (size <= 0 || size > LargestTile || !(level.width > 0 && level.height > 0)) return;
            double columns = Math.Ceiling(level.width / size), rows = Math.Ceiling(level.height / size);
            if (columns * rows > MostCells) return;
            Columns = (int)columns;
            Rows = (int)rows;
            tiles = new int[Columns, Rows];
            looks = new int[Columns, Rows];
            Held.UnionWith(level.shapes.Where(s => s.kind == "solid" && !s.motion.Given && Paint(s)));
        }

        // Returns -1 for an empty cell.
        public int SlotAt(int column, int row)
        {
            int tile = tiles[column, row], first = PerLook * looks[column, row];
            if (tile == Empty) return -1;
            if (tile != Full) return first + Partial + tile % Hanging - 1 + 7 * (tile / Hanging);
            int above = At(column, row + 1), below = At(column, row - 1);
            int open = (above == Empty || above > Hanging ? 1 : 0) | (At(column + 1, row) % Hanging / 3 < 2 ? 2 : 0)
                | (below < Full ? 4 : 0) | (At(column - 1, row) % 3 < 2 ? 8 : 0);
            if (open != 0) return first + open;
            if (Thinning.Contains(above)) return first + UnderSlope + Array.IndexOf(Thinning, above);
            long speck = (3L * column * column + 5L * row * row + (long)column * row) % 13;
            return speck < 2 ? first + Speckled + (int)speck : first;
        }

        // The terrain is taken to go on beyond the grid.
        int At(int column, int row) => column >= 0 && column < Columns && row >= 0 && row < Rows ? tiles[column, row] : Full;

        // Adds a shape, if it is just some tiles, each in a cell that it then fills or has to itself.
        bool Paint(Shape shape)
        {
            Crossing[] crossings = Crossings(shape.points)?.OrderBy(c => c.Column).ThenBy(c => c.Left + c.Right).ToArray();
            if (crossings == null || crossings.Length == 0 || shape.points.Length < 3) return false;
            var strokes = new Dictionary<Tuple<int, int>, int>();
            for (int i = 0; i < crossings.Length; i += 2)
            {
                Crossing bottom = crossings[i], top = crossings[i + 1];
                for (int row = bottom.Low / 2; 2 * row < top.High; row++)
                {
                    int tile = TileBetween(bottom, top, 2 * row), was = At(bottom.Column, row);
                    Tuple<int, int> cell = Tuple.Create(bottom.Column, row);
                    if (tile == Empty || strokes.ContainsKey(cell) || (tile != Full && was != Empty && was != Full && was != tile)) return false;
                    strokes[cell] = tile;
                }
            }
            Tuple<string, bool> material = Tuple.Create(shape.look, shape.ceiling);
            if (!materials.Contains(material) && materials.Count == MostMaterials) return false;
            materials.Add(material);
            foreach (KeyValuePair<Tuple<int, int>, int> stroke in strokes)
            {
                int column = stroke.Key.Item1, row = stroke.Key.Item2;
                if (stroke.Value != Full && tiles[column, row] == Full) continue;
                tiles[column, row] = stroke.Value;
                looks[column, row] = LookOf(shape.look);
            }
            return true;
        }

        static int LookOf(string look)
        {
            switch (look)
            {
                case "ground": case "island": return 0;
                case "brick": return 2;
                case "block": case "pillar": case "tower": case "beam": return 3;
                default: return 1;
            }
        }

        // Where a side of a polygon passes through a column.
        struct Crossing
        {
            public int Column, Left, Right;

            public int Low => Math.Min(Left, Right);
            public int High => Math.Max(Left, Right);
        }

        // Returns null if a corner is off the grid, or a side is not one that tiles have.
        List<Crossing> Crossings(Point[] points)
        {
            Point[] corners = points.Select(p => new Point { x = p.x / size, y = 2 * p.y / size }).ToArray();
            if (!corners.All(c => c.x >= 0 && c.x <= Columns && c.y >= 0 && c.y <= 2 * Rows && c.x % 1 == 0 && c.y % 1 == 0)) return null;
            var crossings = new List<Crossing>();
            for (int i = 0; i < corners.Length; i++)
            {
                Point a = corners[i], b = corners[(i + 1) % corners.Length];
                if (a.x == b.x) continue;
                double climb = (b.y - a.y) / (b.x - a.x);
                if (climb % 1 != 0 || Math.Abs(climb) > 2) return null;
                for (int x = (int)Math.Min(a.x, b.x); x < Math.Max(a.x, b.x); x++)
                    crossings.Add(new Crossing { Column = x, Left = (int)(a.y + climb * (x - a.x)), Right = (int)(a.y + climb * (x + 1 - a.x)) });
            }
            return crossings;
        }

        // Returns Empty if what lies between two sides, in the cell whose bottom is at low, is no tile.
        static int TileBetween(Crossing bottom, Crossing top, int low)
        {
            int high = low + 2;
            bool reachesBottom = bottom.High <= low, reachesTop = top.Low >= high;
            if (reachesBottom && reachesTop) return Full;
            if (reachesBottom && top.Low >= low && top.High <= high) return 3 * (top.Left - low) + top.Right - low;
            if (reachesTop && bottom.Low >= low && bottom.High <= high) return Hanging + 3 * (high - bottom.Left) + high - bottom.Right;
            return Empty;
        }
    }
}
