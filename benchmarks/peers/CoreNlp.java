import edu.stanford.nlp.ling.CoreAnnotations.SentencesAnnotation;
import edu.stanford.nlp.naturalli.NaturalLogicAnnotations.RelationTriplesAnnotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/** CoreNLP's OpenIE, in kgbuild's flat format. With --lines first, each line is one sentence. */
public class CoreNlp {
    public static void main(String[] arguments) throws Exception {
        var properties = new Properties();
        properties.setProperty("annotators", "tokenize,pos,lemma,depparse,natlog,openie");
        var pipeline = new StanfordCoreNLP(properties);
        boolean byLine = arguments[0].equals("--lines");
        for (var file : List.of(arguments).subList(byLine ? 1 : 0, arguments.length)) {
            var content = Files.readString(Path.of(file));
            for (var text : byLine ? content.lines().toList() : List.of(content))
                for (var sentence : pipeline.process(text).get(SentencesAnnotation.class))
                    for (var t : sentence.get(RelationTriplesAnnotation.class))
                        System.out.println(String.join("\t", byLine ? text : "", "" + t.confidence,
                            t.relationGloss(), t.subjectGloss(), t.objectGloss()));
        }
    }
}
