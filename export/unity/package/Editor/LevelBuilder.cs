using System.Collections.Generic;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Surefoot
{
    // Builds the objects below a level's root: a group for each kind, and in it an object for each shape.
    sealed class LevelBuilder
    {
        readonly SurefootImporter options;
        readonly AssetImportContext ctx;
        readonly SurefootLevel level;
        readonly World world;
        readonly Dictionary<string, GameObject> groups = new Dictionary<string, GameObject>();

        public LevelBuilder(SurefootImporter options, AssetImportContext ctx, SurefootLevel level)
        {
            this.options = options;
            this.ctx = ctx;
            this.level = level;
            world = level.World;
        }

        public void Build()
        {
            Level data = world.File.level;
            level.things = data.shapes.Select(shape => AddThing(shape, Outline.Anticlockwise(shape.points, new Vec()))).ToArray();
            for (int i = 0; i < data.goals.Length; i++) AddThing(new Shape { id = $"goal-{i + 1}", kind = "goal" }, new Area(data.goals[i]).Corners().ToList());
            AddWalls(data);
            foreach (CompositeCollider2D merged in level.GetComponentsInChildren<CompositeCollider2D>()) merged.GenerateGeometry();
            if (options.addPlayer) AddPlayer();
        }

        static GameObject Child(GameObject parent, string name, Vector2 position)
        {
            var child = new GameObject(name) { layer = parent.layer };
            child.transform.SetParent(parent.transform, false);
            child.transform.localPosition = position;
            return child;
        }

        static bool Blocks(string kind) => kind == "solid" || kind == "one_way";

        GameObject Group(string kind)
        {
            GameObject group;
            if (groups.TryGetValue(kind, out group)) return group;
            groups[kind] = group = Child(level.gameObject, kind, Vector2.zero);
            group.layer = Blocks(kind) ? options.solidLayer : options.triggerLayer;
            if (kind != "solid") return group;
            // A box snags on the seams between colliders, so the solids are merged into one outline.
            group.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            group.AddComponent<CompositeCollider2D>();
            return group;
        }

        SurefootThing AddThing(Shape shape, List<Vec> points)
        {
            Area bounds = Area.Around(points);
            // Solids share an origin, so that corners that meet are rounded alike.
            Vec origin = Blocks(shape.kind) ? new Vec() : Middle(bounds);
            // The rules treat ladders, targets and items as their bounding boxes.
            if (!Blocks(shape.kind) && shape.kind != "hazard" && bounds.X0 < bounds.X1 && bounds.Y0 < bounds.Y1) points = bounds.Corners().ToList();
            points = points.ConvertAll(p => p.Moved(-origin.X, -origin.Y));

            GameObject node = Child(Group(shape.kind), shape.id, level.ToLocal(origin));
            SurefootThing thing = node.AddComponent<SurefootThing>();
            thing.id = shape.id;
            thing.kind = shape.kind;
            thing.look = shape.look;
            thing.harmful = shape.harmful;
            thing.required = shape.required;

            Collider2D collider = AddCollider(node, points);
            collider.isTrigger = !Blocks(shape.kind);
            if (shape.kind == "solid" && collider is PolygonCollider2D) Merge(collider);
            if (shape.kind == "one_way") MakeOneWay(collider);
            if (shape.kind == "ladder") AddLadderTop(node, Area.Around(points));
            if (options.CopyPrefab(ctx, shape.kind, node) == null && options.placeholders) Placeholder.Add(ctx, level, node, shape.kind, shape.id, points);
            return thing;
        }

        // The middle of the part that is inside the level. A goal such as "right" reaches far past it.
        Vec Middle(Area a)
        {
            long width = Units.Fixed(world.File.level.width), height = Units.Fixed(world.File.level.height);
            return new Vec((Units.Clamp(0, a.X0, a.X1) + Units.Clamp(width, a.X0, a.X1)) / 2, (Units.Clamp(0, a.Y0, a.Y1) + Units.Clamp(height, a.Y0, a.Y1)) / 2);
        }

        Collider2D AddCollider(GameObject node, List<Vec> points)
        {
            Vector2[] outline = points.Select(level.ToLocal).ToArray();
            if (outline.Length >= 3)
            {
                PolygonCollider2D polygon = node.AddComponent<PolygonCollider2D>();
                polygon.points = outline;
                return polygon;
            }
            EdgeCollider2D line = node.AddComponent<EdgeCollider2D>();
            line.points = new[] { outline.First(), outline.Last() };
            return line;
        }

        static void Merge(Collider2D collider)
        {
#if UNITY_2023_1_OR_NEWER
            collider.compositeOperation = Collider2D.CompositeOperation.Merge;
#else
            collider.usedByComposite = true;
#endif
        }

        void MakeOneWay(Collider2D collider)
        {
            PlatformEffector2D effector = collider.gameObject.AddComponent<PlatformEffector2D>();
            effector.useOneWay = true;
            // Only ground that can be stood on carries the player. The default arc takes in the sides too.
            effector.surfaceArc = 2 * (float)world.File.player.max_slope + 2;
            collider.usedByEffector = true;
        }

        void AddLadderTop(GameObject ladder, Area bounds)
        {
            GameObject top = Child(ladder, "top", Vector2.zero);
            top.layer = options.solidLayer;
            MakeOneWay(AddCollider(top, new List<Vec> { new Vec(bounds.X0, bounds.Y1), new Vec(bounds.X1, bounds.Y1) }));
        }

        // Blocks each side of the level that is a wall. The model's walls never end, and these reach a level's size past it.
        void AddWalls(Level data)
        {
            const long Thickness = 64 * Units.Pixel;
            long width = Units.Fixed(data.width), height = Units.Fixed(data.height);
            AddWall("left", data.edges.left, new Area(-Thickness, -height, 0, 2 * height));
            AddWall("right", data.edges.right, new Area(width, -height, width + Thickness, 2 * height));
            AddWall("bottom", data.edges.bottom, new Area(-width, -Thickness, 2 * width, 0));
            AddWall("top", data.edges.top, new Area(-width, height, 2 * width, height + Thickness));
        }

        void AddWall(string side, string edge, Area area)
        {
            if (edge == "wall") Merge(AddCollider(Child(Group("solid"), side + " wall", Vector2.zero), area.Corners().ToList()));
        }

        void AddPlayer()
        {
            GameObject player = options.CopyPrefab(ctx, "player", level.gameObject);
            if (player == null) player = BuiltInPlayer();
            player.transform.localPosition = level.ToLocal(world.Start.Feet);
            level.body = player.GetComponentInChildren<SurefootBody>();
            if (level.body == null) ctx.LogImportWarning($"{ctx.assetPath}: the player prefab has no SurefootBody, so the level's rules, bot and monitor will not see it");
        }

        GameObject BuiltInPlayer()
        {
            long halfWidth = Units.Fixed(world.File.player.width) / 2, height = Units.Fixed(world.File.player.height);
            GameObject player = Child(level.gameObject, "player", Vector2.zero);
            player.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            BoxCollider2D box = player.AddComponent<BoxCollider2D>();
            box.size = level.ToLocal(new Vec(2 * halfWidth, height));
            box.offset = level.ToLocal(new Vec(0, height / 2));
            player.AddComponent<SurefootController>().moveCamera = true;
            if (options.placeholders) Placeholder.Add(ctx, level, player, "player", "", new Area(-halfWidth, 0, halfWidth, height).Corners().ToList());
            return player;
        }
    }
}
