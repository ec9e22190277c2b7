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
        readonly Tiling tiling;
        readonly Dictionary<string, GameObject> groups = new Dictionary<string, GameObject>();

        public LevelBuilder(SurefootImporter options, AssetImportContext ctx, SurefootLevel level)
        {
            this.options = options;
            this.ctx = ctx;
            this.level = level;
            world = level.World;
            tiling = new Tiling(world.File.level);
        }

        public void Build(TilemapBuilder tilemaps)
        {
            Level data = world.File.level;
            level.things = data.shapes.Select((shape, i) => AddThing(shape, Outline.Anticlockwise(shape.points, new Vec()), world.Tracks[i], RoleOf(i))).ToArray();
            for (int i = 0; i < data.goals.Length; i++) AddThing(new Shape { id = $"goal-{i + 1}", kind = "goal" }, new Area(data.goals[i]).Corners().ToList(), null, "goal");
            level.rooms = data.encounters.Select(AddRoom).ToArray();
            AddWalls(data);
            if (options.placeholders && tiling.Held.Count > 0)
            {
                GameObject grid = Child(level.gameObject, "grid", Vector2.zero);
                tilemaps.Build(tiling, data.tile_size / options.pixelsPerUnit, grid, Child(grid, "tiles", Vector2.zero));
            }
            foreach (CompositeCollider2D merged in level.GetComponentsInChildren<CompositeCollider2D>()) merged.GenerateGeometry();
            if (options.addPlayer) AddPlayer();
            if (options.placeholders && (world.TimeLimit > 0 || data.health.points > 0)) level.gameObject.AddComponent<SurefootHud>();
        }

        static GameObject Child(GameObject parent, string name, Vector2 position)
        {
            var child = new GameObject(name) { layer = parent.layer };
            child.transform.SetParent(parent.transform, false);
            child.transform.localPosition = position;
            return child;
        }

        // What a shape is to an artist, which may be more than its kind says.
        string RoleOf(int index)
        {
            Shape shape = world.File.level.shapes[index];
            if (world.Consoles.ContainsKey(index)) return "console";
            if (shape.Blocks && world.Tracks[index] != null) return "platform";
            if (shape.roams.Given) return "adversary";
            if (shape.kind != "item") return shape.kind;
            return world.DoorsOf.Contains(index) ? "key" : shape.effect.Given || shape.restores ? "power_up" : shape.heals > 0 ? "health" : "item";
        }

        GameObject Group(string kind, bool blocks)
        {
            GameObject group;
            if (groups.TryGetValue(kind, out group)) return group;
            group = Child(level.gameObject, kind, Vector2.zero);
            groups[kind] = group;
            group.layer = blocks ? options.solidLayer : options.triggerLayer;
            if (kind != "solid") return group;
            // A box snags on the seams between colliders, so the solids are merged into one outline.
            group.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            group.AddComponent<CompositeCollider2D>();
            return group;
        }

        SurefootThing AddThing(Shape shape, List<Vec> points, Track track, string role)
        {
            Area bounds = Area.Around(points);
            bool terrain = role == "solid" || role == "one_way";
            // Solids share an origin, so that corners that meet are rounded alike.
            Vec origin = terrain ? new Vec() : Middle(bounds);
            // The rules treat everything but terrain and hazards that do not roam as its bounding box.
            if (!terrain && role != "hazard" && bounds.X0 < bounds.X1 && bounds.Y0 < bounds.Y1) points = bounds.Corners().ToList();
            points = points.ConvertAll(p => p.Moved(-origin.X, -origin.Y));

            Vec start = track?.Roams == false ? track.Offset(0) : new Vec();
            GameObject node = Child(Group(role == "platform" ? role : shape.kind, shape.Blocks), shape.id, level.ToLocal(origin.Moved(start.X, start.Y)));
            SurefootThing thing = node.AddComponent<SurefootThing>();
            thing.id = shape.id;
            thing.kind = shape.kind;
            thing.look = shape.look;
            thing.harmful = shape.harmful;
            thing.required = shape.required;
            thing.key = shape.key;
            thing.damage = shape.damage;
            thing.heals = shape.heals;
            thing.home = level.ToLocal(origin);

            if (track != null) MakeKinematic(node);
            Collider2D collider = AddCollider(node, points);
            collider.isTrigger = !shape.Blocks;
            if (role == "solid" && collider is PolygonCollider2D) Merge(collider);
            if (shape.kind == "one_way") MakeOneWay(collider);
            if (shape.kind == "ladder") AddLadderTop(node, Area.Around(points));
            GameObject art = options.CopyPrefab(ctx, role, node) ?? options.CopyPrefab(ctx, shape.kind, node);
            if (art == null && options.placeholders && !tiling.Held.Contains(shape)) Placeholder.Add(ctx, level, node, role, shape.id, points);
            return thing;
        }

        static void MakeKinematic(GameObject node)
        {
            Rigidbody2D rigid = node.AddComponent<Rigidbody2D>();
            rigid.bodyType = RigidbodyType2D.Kinematic;
            rigid.interpolation = RigidbodyInterpolation2D.Interpolate;
        }

        SurefootEncounter AddRoom(Encounter e)
        {
            var area = new Area(e.room);
            SurefootEncounter room = Child(Group("encounter", false), e.id, level.ToLocal(new Vec(area.X0, area.Y0))).AddComponent<SurefootEncounter>();
            room.id = e.id;
            room.kind = e.kind;
            room.size = level.ToLocal(new Vec(area.X1 - area.X0, area.Y1 - area.Y0));
            return room;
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
            if (edge == "wall") Merge(AddCollider(Child(Group("solid", true), side + " wall", Vector2.zero), area.Corners().ToList()));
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
            MakeKinematic(player);
            BoxCollider2D box = player.AddComponent<BoxCollider2D>();
            box.size = level.ToLocal(new Vec(2 * halfWidth, height));
            box.offset = level.ToLocal(new Vec(0, height / 2));
            bool proven = world.File.certificate.camera.Given;
            player.AddComponent<SurefootController>().moveCamera = !proven;
            if (proven) player.AddComponent<SurefootCamera>();
            if (options.placeholders) Placeholder.Add(ctx, level, player, "player", "", new Area(-halfWidth, 0, halfWidth, height).Corners().ToList());
            return player;
        }
    }
}
