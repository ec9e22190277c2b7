using System;
using System.Collections.Generic;
using System.IO;
using System.Json;
using System.Linq;
using System.Reflection;
using Stubs;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot
{
    // Imports a level and runs its frames as Unity would, through the package's public parts.
    sealed class Game
    {
        // The build for an old Unity is all one assembly.
        static readonly Assembly Editor = typeof(SurefootLevel).Assembly == typeof(Game).Assembly ? typeof(Game).Assembly : Assembly.Load("Surefoot.Editor");

        readonly JsonValue job;
        readonly JsonObject result = new JsonObject();
        GameObject root;
        SurefootLevel level;
        int unseen;
        float cameraSpeed;

        public Game(JsonValue job) { this.job = job; }

        public JsonValue Play()
        {
            Outside.Log.Clear();
            Outside.ExitCode = null;
            Outside.GizmoLines = 0;
            Time.fixedDeltaTime = 0.02f;
            root = Import();
            level = root?.GetComponent<SurefootLevel>();
            SurefootEndless endless = root?.GetComponent<SurefootEndless>();
            if (endless != null) Marathon.Play(endless, job.ContainsKey("Chunks") ? (int)job["Chunks"] : 0, Loop);
            if (level != null && job.ContainsKey("Describe")) Describe();
            else if (level != null) RunFrames();
            result["Log"] = Program.Lines(Outside.Log);
            return result;
        }

        GameObject Import()
        {
            string path = job["Path"];
            Type type = Editor.GetTypes()
                .Single(t => t.GetCustomAttribute<ScriptedImporterAttribute>()?.fileExtensions.Contains(Path.GetExtension(path).Trim('.')) == true);
            var importer = (ScriptedImporter)Activator.CreateInstance(type);
            Set(importer, "Options");
            var ctx = new AssetImportContext(path);
            importer.OnImportAsset(ctx);
            return (GameObject)ctx.mainObject;
        }

        // Sets public fields, as the inspector would. A prefab is given by its name.
        void Set(object target, string key)
        {
            if (!job.ContainsKey(key)) return;
            foreach (KeyValuePair<string, JsonValue> option in (JsonObject)job[key])
            {
                FieldInfo field = target.GetType().GetField(option.Key);
                string text = option.Value;
                field.SetValue(target, field.FieldType == typeof(GameObject) ? new GameObject(text)
                    : field.FieldType.IsEnum ? Enum.Parse(field.FieldType, text)
                    : Convert.ChangeType(text, field.FieldType, System.Globalization.CultureInfo.InvariantCulture));
            }
        }

        void RunFrames()
        {
            level.transform.position = new Vector3(-7.3f, 2.1f, 0);
            Set(level, "Level");
            if (job.ContainsKey("OwnBody")) AddOwnBody();
            if (job.ContainsKey("Steering")) level.Steering = thing => (float)job["Steering"];
            SurefootBody body = level.body;
            if (job.ContainsKey("NoBody")) level.body = null;
            SurefootMonitor monitor = level.gameObject.AddComponent<SurefootMonitor>();
            SurefootBot bot = job.ContainsKey("Bot") ? level.gameObject.AddComponent<SurefootBot>() : null;
            if (bot != null) Set(bot, "Bot");
            int ticks = 0, pushes = 0, taken = 0;
            monitor.Departed += cause => result["Departure"] = cause;
            var news = new List<string>();
            level.Taken += thing => news.Add($"{level.Clock}: took {thing.id}");
            level.Opened += thing => news.Add($"{level.Clock}: opened {thing.id}");
            level.HealthChanged += health => news.Add($"{level.Clock}: health {health}");
            level.EncounterBegan += room => news.Add($"{level.Clock}: {room.kind} {room.id}");
            level.Taken += thing => taken++;
            level.Opened += thing => taken++;
            level.Ended += outcome => Outside.Log.Add($"{outcome} after {ticks} ticks");

            Loop("OnEnable")();
            Action update = Loop("Update"), fixedUpdate = Loop("FixedUpdate"), lateUpdate = Loop("LateUpdate");
            JsonValue keys = job.ContainsKey("Keys") ? job["Keys"] : new JsonArray();
            for (int frame = 0; bot != null ? !bot.Done : frame < keys.Count; frame++)
            {
                // There are two frames to a tick, and a key is down only in the first.
                if (frame < keys.Count) Outside.KeysDown.UnionWith(((string)keys[frame]).Split(' '));
                update();
                Outside.KeysDown.Clear();
                update();
                Buttons before = body.Held;
                fixedUpdate();
                Vector3 view = Camera.main.transform.position;
                lateUpdate();
                if (frame > 1) WatchCamera(body.transform.position, Camera.main.transform.position - view);
                if (before == Buttons.None && body.Held != Buttons.None) pushes++;
                if (!body.Paused) ticks++;
            }
            Outside.Screen.Clear();
            Loop("OnGUI")();
            result["Screen"] = Program.Lines(Outside.Screen);
            result["News"] = Program.Lines(news);
            result["Objects"] = Program.Lines(level.GetComponentsInChildren<SurefootThing>().Where(thing => thing.GetComponent<Rigidbody2D>() != null).Select(thing =>
                $"{thing.id} at {InPixels(level.transform.InverseTransformPoint(thing.transform.position))} going {InPixels(thing.Velocity)}"));
            Vector3 feet = level.transform.InverseTransformPoint(body.transform.position);
            result["X"] = (int)Math.Round(feet.x * level.PixelsPerUnit);
            result["Y"] = (int)Math.Round(feet.y * level.PixelsPerUnit);
            result["Unseen"] = unseen;
            result["CameraSpeed"] = cameraSpeed;
            result["Pushes"] = pushes;
            result["Taken"] = taken;
            result["Hidden"] = level.GetComponentsInChildren<SurefootThing>().Count(t => !t.gameObject.activeSelf);
            result["Failure"] = bot?.Failure ?? "";
            result["ExitCode"] = Outside.ExitCode ?? -1;
        }

        void WatchCamera(Vector3 feet, Vector3 move)
        {
            Player player = level.Player;
            float scale = level.PixelsPerUnit, halfHeight = scale * Camera.main.orthographicSize;
            Vector3 offset = feet - Camera.main.transform.position;
            bool beside = Math.Abs(scale * offset.x) + player.width / 2 > halfHeight * Camera.main.aspect;
            if (beside || scale * offset.y < -halfHeight || scale * offset.y + player.height > halfHeight) unseen++;
            cameraSpeed = Math.Max(cameraSpeed, Math.Max(Math.Abs(move.x), Math.Abs(move.y)) * scale * player.tick_rate);
        }

        void AddOwnBody()
        {
            LevelFile file = Program.Read(job["Path"]);
            Set(file.player, "OwnBody");
            var player = new GameObject("own player");
            player.transform.SetParent(level.transform, false);
            string physics = job.ContainsKey("Physics") ? (string)job["Physics"] : "kinematic";
            player.AddComponent<Rigidbody2D>().bodyType = physics == "kinematic" ? RigidbodyType2D.Kinematic : RigidbodyType2D.Dynamic;
            BoxCollider2D box = player.AddComponent<BoxCollider2D>();
            box.size = new Vector2((float)file.player.width / level.PixelsPerUnit, (float)file.player.height / level.PixelsPerUnit);
            if (physics == "frictionless") box.sharedMaterial = new PhysicsMaterial2D { friction = 0 };
            OwnBody body = player.AddComponent<OwnBody>();
            if (job.ContainsKey("Ignores")) body.ignores = job["Ignores"];
            body.Build(file, level);
            level.body = body;
            Time.fixedDeltaTime = 1f / file.player.tick_rate;
        }

        // Returns what sends a message to every script that has a method for it, in their order of execution.
        Action Loop(string message) => root.GetComponentsInChildren<MonoBehaviour>()
            .Where(script => !(script is SurefootLevel) || script.isActiveAndEnabled)
            .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0)
            .Where(script => script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic) != null)
            .Aggregate((Action)(() => { }), (all, script) => all + (Action)Delegate.CreateDelegate(typeof(Action), script, message));

        void Describe()
        {
            Loop("OnDrawGizmos")();
            result["GizmoLines"] = Outside.GizmoLines;
            result["Objects"] = Program.Lines(level.GetComponentsInChildren<Transform>().Skip(1).Select(Describe));
            if (level.GetComponentInChildren<Grid>() != null) DescribeTiles(level.GetComponentInChildren<Grid>());
        }

        // A slot is found from the part of the sheet that a cell's sprite shows.
        void DescribeTiles(Grid grid)
        {
            const int Columns = 12;
            var slots = new JsonObject();
            foreach (KeyValuePair<Vector3Int, TileBase> cell in grid.GetComponentInChildren<Tilemap>().Cells)
            {
                Sprite sprite = ((Tile)cell.Value).sprite;
                Rect r = sprite.rect;
                slots[$"{cell.Key.x} {cell.Key.y}"] = (int)(((sprite.texture.height - r.y) / r.height - 1) * Columns + r.x / r.width);
                result["SpriteSize"] = Math.Round(r.width / sprite.pixelsPerUnit * level.PixelsPerUnit, 3);
            }
            result["Slots"] = slots;
            result["CellSize"] = Math.Round(grid.cellSize.x * level.PixelsPerUnit, 3);
        }

        static string Describe(Transform node)
        {
            var words = new List<string> { $"{node.parent.name}/{node.name}", $"layer {node.gameObject.layer}", $"at {Text(node.position)}" };
            Collider2D collider = node.GetComponent<Collider2D>();
            Vector2[] points = (collider as PolygonCollider2D)?.points ?? (collider as EdgeCollider2D)?.points;
            if (collider != null) words.Add(collider.GetType().Name.Replace("Collider2D", "").ToLowerInvariant());
            if (points != null) words.AddRange(points.Select(Text));
            if (collider is BoxCollider2D) words.Add($"{Text(((BoxCollider2D)collider).size)} around {Text(collider.offset)}");
            if (node.GetComponent<Rigidbody2D>()?.bodyType == RigidbodyType2D.Kinematic) words.Add("kinematic");
            if (node.GetComponent<SurefootEncounter>() != null) words.Add($"{node.GetComponent<SurefootEncounter>().kind} {Text(node.GetComponent<SurefootEncounter>().size)}");
            if (collider?.isTrigger == true) words.Add("trigger");
            if (collider?.usedByEffector == true && node.GetComponent<PlatformEffector2D>().useOneWay) words.Add("one-way");
#if UNITY_2023_1_OR_NEWER
            if (collider?.compositeOperation == Collider2D.CompositeOperation.Merge) words.Add("merged");
#else
            if (collider?.usedByComposite == true) words.Add("merged");
#endif
            Mesh mesh = node.GetComponent<MeshFilter>()?.sharedMesh;
            if (mesh != null) words.Add(FormattableString.Invariant($"drawn {AreaOf(mesh):0.0}"));
            return string.Join(" ", words);
        }

        static double AreaOf(Mesh mesh) => Enumerable.Range(0, mesh.triangles.Length / 3).Sum(t =>
        {
            Vector3 a = mesh.vertices[mesh.triangles[3 * t]], b = mesh.vertices[mesh.triangles[3 * t + 1]] - a, c = mesh.vertices[mesh.triangles[3 * t + 2]] - a;
            return Math.Abs(b.x * c.y - b.y * c.x) / 2;
        });

        string InPixels(Vector2 v) => $"{(int)Math.Round(v.x * level.PixelsPerUnit)},{(int)Math.Round(v.y * level.PixelsPerUnit)}";

        static string Text(Vector2 v) => FormattableString.Invariant($"{v.x},{v.y}");
    }
}
